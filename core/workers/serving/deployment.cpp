#include "workers/serving/deployment.h"

#include <cmath>

namespace trainyard {
namespace {

constexpr std::size_t kMostWaitingBytes = std::size_t{256} << 20U;

} // namespace

Deployment::Deployment(EventLoop& loop, EndpointConfig config, ServedModel model)
    : m_loop(loop), m_config(std::move(config)), m_model(std::move(model))
{
    if (m_config.hasOwnServer() || m_model.language)
        return;
    if (const Json& cause = member(member(m_config.settings, "unloadable"), m_model.reference());
        cause.is_string())
        throw badInput(
            phrase("%1 cannot be served as it is. %2 Or name its own server with --command or --image.",
                   m_model.reference(), plainText(cause)));
    m_reader.emplace(m_model, m_config.contract);
}

bool Deployment::fits(const EndpointConfig& config, const ServedModel& model) const
{
    const auto same = [&](const char* key) {
        return member(config.settings, key) == member(m_config.settings, key);
    };
    return model.reference() == m_model.reference() && model.path == m_model.path &&
           config.contract == m_config.contract &&
           std::ranges::all_of(std::array{"gpu", "gpu_variables", "command", "image", "max_batch",
                                          "concurrency", "health_route", "predict_route", "precision",
                                          "context"},
                               same) &&
           (reader() || std::ranges::all_of(std::array{"path", "open", "secrets"}, same));
}

void Deployment::adopt(const EndpointConfig& config)
{
    m_config = config;
    if (const auto model = std::ranges::find(config.models, m_reference, &ServedModel::reference);
        m_reader && model != config.models.end())
        m_reader->decideAs(*model);
}

void Deployment::warmUp()
{
    if (m_replicas.empty())
        addReplica();
}

void Deployment::submit(ReplicaRequest request)
{
    if (m_waiting.size() >= m_config.setting<std::size_t>("max_waiting") ||
        m_waitingBytes > kMostWaitingBytes) {
        request.done(refusalOf(429, "Too many requests are waiting. Try again shortly."));
        return;
    }
    if (m_replicas.empty() && now() >= m_nextStart)
        addReplica();
    if (m_replicas.empty()) {
        request.done(refusalOf(503, m_problem));
        return;
    }
    m_waitingBytes += request.payload.size();
    m_waiting.push_back(std::move(request));
    // After the other requests that have arrived with this one, which then share its batch.
    if (!std::exchange(m_dispatching, true)) {
        m_loop.post([self = shared_from_this()] {
            self->m_dispatching = false;
            self->dispatch();
        });
    }
}

// The first replicas get the most, so that the last ones fall idle when they are not needed.
void Deployment::dispatch()
{
    // A replica whose cache is filling up gets what the others have no room for.
    for (const auto& replica : m_replicas) {
        if (const auto usage = replica->cacheUsage();
            usage && *usage <= m_config.setting<double>("scale_at_cache"))
            replica->take(m_waiting);
    }
    for (const auto& replica : m_replicas)
        replica->take(m_waiting);
    m_waitingBytes = 0;
    for (const auto& request : m_waiting)
        m_waitingBytes += request.payload.size();
}

void Deployment::addReplica()
{
    const auto started = std::make_shared<const Replica*>();
    const auto free = [this] {
        m_problem.clear();
        m_failedStarts = 0;
        dispatch();
    };
    const auto died = [this, started](const std::string& cause, std::vector<ReplicaRequest> unanswered) {
        replicaDied(*started, cause, std::move(unanswered));
    };
    try {
        *started = m_replicas.emplace_back(Replica::start(m_loop, m_config, m_model, {free, died})).get();
    } catch (const Error& error) {
        replicaDied(nullptr, error.what(), {});
    }
}

void Deployment::replicaDied(const Replica* replica, const std::string& cause,
                             std::vector<ReplicaRequest> unanswered)
{
    if (!replica || !replica->hasBeenReady()) {
        m_problem = cause;
        m_nextStart = now() + std::min(30.0, 0.1 * std::exp2(++m_failedStarts));
    }
    std::erase_if(m_replicas, [&](const auto& one) { return one.get() == replica; });
    // Once, since the request may be what has killed it.
    for (auto& request : unanswered) {
        if (std::exchange(request.repeated, true))
            request.done(refusalOf(502, cause));
        else
            m_waiting.push_front(std::move(request));
    }
    if (m_replicas.empty() && !m_problem.empty()) {
        for (auto& request : std::exchange(m_waiting, {}))
            request.done(refusalOf(503, cause));
    }
    dispatch();
}

void Deployment::scale()
{
    m_pressure += (static_cast<double>(m_waiting.size()) - m_pressure) / 10;
    m_cachePressure += (cacheUsage().value_or(0) - m_cachePressure) / 10;
    const auto count = std::ssize(m_replicas);
    const auto least = m_retired ? 0 : m_config.setting<std::ptrdiff_t>("min_replicas");
    const auto most = m_config.setting<std::ptrdiff_t>("max_replicas");
    const bool starting = !std::ranges::all_of(m_replicas, &Replica::hasBeenReady);
    // What waits for a start says nothing of the load.
    if (starting)
        m_pressure = m_cachePressure = 0;
    const bool pressed = m_pressure > m_config.setting<double>("scale_at") * static_cast<double>(count) ||
                         m_cachePressure > m_config.setting<double>("scale_at_cache");
    if (count < most && now() >= m_nextStart &&
        (count < least || (count == 0 && !m_waiting.empty()) || (count > 0 && pressed))) {
        addReplica();
    } else if (count > least && !starting && m_replicas.back()->isIdle() &&
               (count > most || (m_waiting.empty() &&
                                 now() > m_replicas.back()->lastUsed() + m_config.setting<double>("idle")))) {
        m_replicas.pop_back();
    }
}

// Drops the requests that have waited too long, or that nobody waits for any more.
void Deployment::dropHopeless()
{
    const double time = now();
    for (auto& request : std::exchange(m_waiting, {})) {
        if (request.isAbandoned())
            request.done(clientLeft());
        else if (time > request.arrived + (request.generation ? kSlotSeconds : kRequestSeconds))
            request.done(refusalOf(504, "No replica was free in time."));
        else
            m_waiting.push_back(std::move(request));
    }
}

void Deployment::tick()
{
    dropHopeless();
    for (const auto& replica : std::vector(m_replicas))
        replica->tick();
    scale();
    dispatch();
}

std::ptrdiff_t Deployment::readyCount() const
{
    return std::ranges::count_if(m_replicas, &Replica::isReady);
}

bool Deployment::isIdle() const
{
    return m_waiting.empty() && std::ranges::all_of(m_replicas, &Replica::isIdle);
}

std::optional<double> Deployment::cacheUsage() const
{
    double sum = 0;
    int known = 0;
    for (const auto& replica : m_replicas) {
        if (const auto usage = replica->cacheUsage()) {
            sum += *usage;
            ++known;
        }
    }
    return known > 0 || isLlama() ? std::optional(sum / std::max(known, 1)) : std::nullopt;
}

std::string Deployment::progress() const
{
    return m_replicas.empty() ? "" : m_replicas.front()->progress();
}

Json Deployment::view() const
{
    Json view = m_counts.view(now());
    view.update({{"model", m_model.reference()},
                 {"replicas", readyCount()},
                 {"starting", std::ssize(m_replicas) - readyCount()},
                 {"waiting", m_waiting.size()},
                 {"problem", m_problem},
                 {"pids", Json::array()}});
    if (const auto usage = cacheUsage())
        view["cache_usage"] = *usage;
    for (const auto& replica : m_replicas)
        view["pids"].push_back(replica->pid());
    return view;
}

} // namespace trainyard
