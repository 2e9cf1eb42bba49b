#include "workers/serving/traffic.h"

namespace trainyard {
namespace {

fs::path lastServedFile(const EndpointConfig& config)
{
    return fs::path(config.folder) / "served.json";
}

} // namespace

// So that a version which was refused before a restart is refused after it, in place of failing every
// request.
void Traffic::resume(EndpointConfig config)
{
    const Json last = Json::parse(readRange(lastServedFile(config), 0, SIZE_MAX), nullptr, false);
    if (config.warm || member(last, "version") != kEndpointConfigVersion ||
        last.at("models") == Json(config.models))
        return;
    config.models = last.at("models");
    config.generation.clear();
    change(config);
}

void Traffic::change(const EndpointConfig& config)
{
    m_wanted = config;
    m_refused = nullptr;
    std::vector<Share> known = std::exchange(m_coming, {});
    known.insert(known.begin(), m_shares.begin(), m_shares.end());
    try {
        requireOneProtocol(config);
        for (const auto& model : config.models) {
            const auto kept = std::ranges::find_if(
                known, [&](const Share& share) { return share.deployment->fits(config, model); });
            m_coming.push_back(
                {kept != known.end() ? kept->deployment : std::make_shared<Deployment>(m_loop, config, model),
                 model.percent});
            if (kept == known.end() && (config.warm || !m_shares.empty()))
                m_coming.back().deployment->warmUp();
        }
    } catch (const std::exception& error) {
        refuse(error.what());
        return;
    }
    if (m_shares.empty() && !config.warm)
        takeEffect();
    tick();
}

// Callers either send rows or chat, and a version of the other kind could answer none of them.
void Traffic::requireOneProtocol(const EndpointConfig& config) const
{
    if (config.hasOwnServer())
        return;
    const bool changesFreely = m_shares.empty() || config.newContract || m_servesOwnServer;
    for (const auto& model : config.models) {
        const ServedModel& other =
            changesFreely ? config.models.front() : m_shares.front().deployment->model();
        if (model.language != other.language)
            throw badInput(
                phrase("%1 cannot be served. It is %2 language model, unlike %3, so callers would have to "
                       "change. Deploy it with --new-contract, or at another endpoint.",
                       model.reference(), model.language ? "a" : "no", other.reference()));
    }
}

void Traffic::refuse(const std::string& problem)
{
    m_refused = {{"generation", m_wanted.generation}, {"problem", problem}};
    m_coming.clear();
}

void Traffic::takeEffect()
{
    for (const auto& share : m_shares) {
        if (std::ranges::find(m_coming, share.deployment, &Share::deployment) == m_coming.end())
            m_leaving.emplace_back(share.deployment)->retire();
    }
    m_shares = std::exchange(m_coming, {});
    for (const auto& share : m_shares)
        share.deployment->adopt(m_wanted);
    m_generation = m_wanted.generation;
    m_servesOwnServer = m_wanted.hasOwnServer();
    try {
        if (!m_wanted.standalone)
            replaceFile(lastServedFile(m_wanted),
                        jsonText({{"version", m_wanted.version}, {"models", m_wanted.models}}));
    } catch (const Error&) {
        // A full disk must not stop the answers.
        return;
    }
}

void Traffic::tick()
{
    bool ready = !m_coming.empty();
    for (const auto& coming : std::vector(m_coming)) {
        if (std::ranges::find(m_shares, coming.deployment, &Share::deployment) != m_shares.end())
            continue;
        ready = ready && coming.deployment->readyCount() > 0;
        if (!coming.deployment->problem().empty())
            refuse(phrase("%1 cannot be served. %2", coming.deployment->model().reference(),
                          coming.deployment->problem()));
        else if (coming.deployment->readyCount() == 0)
            coming.deployment->tick();
    }
    if (ready && !m_coming.empty())
        takeEffect();
    for (const auto& share : m_shares)
        share.deployment->tick();
    for (const auto& leaving : m_leaving)
        leaving->tick();
    std::erase_if(m_leaving, std::mem_fn(&Deployment::isIdle));
}

std::shared_ptr<Deployment> Traffic::next()
{
    if (m_shares.empty())
        return nullptr;
    for (auto& share : m_shares)
        share.credit += share.percent;
    Share& chosen = *std::ranges::max_element(m_shares, {}, &Share::credit);
    chosen.credit -= 100;
    return chosen.deployment;
}

bool Traffic::isIdle() const
{
    return m_leaving.empty() &&
           std::ranges::all_of(m_shares, [](const Share& share) { return share.deployment->isIdle(); });
}

Json Traffic::view() const
{
    Json versions = Json::array();
    for (const auto& share : m_shares)
        versions.emplace_back(share.deployment->view())["percent"] = share.percent;
    std::string progress;
    for (const auto& share : m_coming.empty() ? m_shares : m_coming) {
        if (const std::string line = share.deployment->progress(); !line.empty())
            progress = phrase("%1: %2", share.deployment->reference(), line);
    }
    return {
        {"generation", m_generation}, {"refused", m_refused}, {"progress", progress}, {"versions", versions}};
}

} // namespace trainyard
