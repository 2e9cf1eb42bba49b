#include "features/targets/compute_target.h"

#include "base/clock.h"
#include "base/units.h"
#include "launch/depot_upkeep.h"
#include "launch/target_kinds.h"
#include "pipeline/pipeline.h"
#include "protocol/gpu_selection.h"
#include "protocol/secrets.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "store/storage.h"

#include <thread>

namespace trainyard {
namespace {

constexpr double kSurveySeconds = 2;
// An older reading does not show that a host is still there.
constexpr double kFreshSeconds = 10;

} // namespace

ComputeTarget::ComputeTarget(Storage& storage, std::string name, const std::string& kind,
                             const Json& settings)
    : m_storage(storage),
      m_name(std::move(name)),
      m_kind(kind),
      m_settings(checkedSettings(targetKind(kind), settings))
{
    const auto credentials = [root = storage.workspace.root()] { return Secrets(root).credentials(); };
    for (auto& backend : targetKind(kind).make(m_settings, credentials))
        m_sites.push_back({std::move(backend)});
    m_dispatching.setSingleShot(true);
    m_dispatching.callOnTimeout([this] { dispatch(); });
    m_tidying.callOnTimeout([this] { removeLeftovers(); });
    m_tidying.start(0);
    m_surveying.setInterval(500);
    m_surveying.callOnTimeout([this] { survey(); });
}

ComputeTarget::Lease ComputeTarget::enter(const Step& step, Answers answers, const Json& placement)
{
    const Compute& compute = step.compute;
    const Order order{-compute.priority, ++m_lastClaim};
    m_claims[order] = {compute.nodes,
                       compute.perNode(&Pool::cpus),
                       GpuDemand::of(step),
                       compute.perNode(&Pool::memory),
                       compute.cpusFollowGpus,
                       std::move(answers),
                       {},
                       placement};
    dispatchSoon();
    return {new Order(order), [self = shared_from_this()](const Order* own) {
                self->m_claims.erase(*own);
                delete own;
                self->dispatchSoon();
            }};
}

ComputeTarget::Lease ComputeTarget::request(const Step& step, Answers answers)
{
    // What was wrong may have been mended since.
    for (auto& site : m_sites) {
        if (std::exchange(site.problem, std::nullopt))
            site.asked = site.answered = 0;
    }
    return enter(step, std::move(answers), {});
}

ComputeTarget::Lease ComputeTarget::claim(const Step& step, const Json& placement)
{
    return enter(step, {}, placement);
}

void ComputeTarget::adopt(const Lease& lease, const Strings& gpus)
{
    Claim& own = m_claims.at(*std::static_pointer_cast<Order>(lease));
    const Strings held = heldGpus();
    // A UUID is of one host, so it does not matter which node it is noted for.
    for (const auto& uuid : gpus) {
        if (own.placement.contains("nodes") && !contains(held, uuid))
            own.placement.at("nodes").at(0).at("gpus").push_back(uuid);
    }
}

Strings ComputeTarget::heldGpus() const
{
    Strings held;
    for (const auto& [order, claim] : m_claims) {
        for (const auto& node : member(claim.placement, "nodes"))
            held.insert(held.end(), node.at("gpus").begin(), node.at("gpus").end());
    }
    return held;
}

fs::path ComputeTarget::leftovers() const
{
    return m_storage.workspace.root() / "leftovers" / m_name;
}

void ComputeTarget::removeLeftovers()
{
    m_tidying.start(std::chrono::seconds(30));
    if (!fs::exists(leftovers()) || std::exchange(m_isTidying, true))
        return;
    std::thread([self = QPointer(this), all = backends(), notes = leftovers()] {
        removeLeftoverJobs(all, notes);
        postToMainThread([self] {
            if (self)
                self->m_isTidying = false;
        });
    }).detach();
}

void ComputeTarget::setDrained(bool drained)
{
    m_drained = drained;
    dispatchSoon();
}

void ComputeTarget::watch()
{
    m_watchedUntil = now() + kFreshSeconds;
    survey();
}

void ComputeTarget::dispatchSoon()
{
    m_dispatching.start(0);
}

void ComputeTarget::survey()
{
    const bool wanted = now() < m_watchedUntil || (isInUse() && m_sites.front().backend->isHost());
    if (wanted != m_surveying.isActive())
        wanted ? m_surveying.start() : m_surveying.stop();
    for (auto& site : m_sites) {
        if (!wanted || site.asking || now() < site.asked + (site.backend->isHost() ? 1 : 3) * kSurveySeconds)
            continue;
        site.asking = true;
        // Not in the pool, which hosts that do not answer would fill.
        std::thread([self = QPointer(this), &site, backend = site.backend] {
            Result<Json> overview = Json();
            try {
                overview = backend->overview();
            } catch (const std::exception& error) {
                overview = Error::from(error);
            }
            postToMainThread([self, &site, overview] {
                if (self)
                    self->take(site, overview);
            });
        }).detach();
    }
}

void ComputeTarget::take(Site& site, const Result<Json>& overview)
{
    site.asking = false;
    site.asked = now();
    site.problem = overview ? std::nullopt : std::optional(overview.error());
    dispatchSoon();
    if (!overview)
        return;
    site.answered = now();
    site.summary = overview->value("summary", "");
    if (!overview->contains("reading"))
        return;
    Json reading = overview->at("reading");
    reading.update({{"host", site.backend->name()}, {"target", m_name}, {"time", now()}});
    site.outside.update(reading, heldGpus());
    HostStore(m_storage.database).add(reading);
    site.readings.push_back(std::make_shared<const Json>(std::move(reading)));
    while (now() - site.readings.front()->at("time").get<double>() > HostMonitor::kRecentSeconds)
        site.readings.pop_front();
}

Json ComputeTarget::roomOn(const Site& site, const Claim& claim) const
{
    const Json& reading = *site.readings.back();
    const int allCpus = reading.at("cpus");
    const auto cpusOf = [&](const Claim& one) {
        return std::min(allCpus, one.cpusFollowGpus
                                     ? cpusBesideGpus(one.cpus, one.gpus.count, allCpus, reading)
                                     : one.cpus);
    };
    int cpus = cpusOf(claim);
    double memory = claim.memory;
    GpuLedger ledger(site.outside);
    for (const auto& [order, other] : m_claims) {
        for (const auto& node : member(other.placement, "nodes")) {
            ledger.hold(node.at("gpus"), other.gpus.memory);
            if (plainText(node.at("host")) != site.backend->name())
                continue;
            cpus += cpusOf(other);
            memory += other.memory;
            const Strings seen = node.value("visible_gpus", uuidsOf(selectedGpus(reading, {})));
            if (other.gpus.seesFree && !seen.empty())
                ledger.expectUse(seen.front());
        }
    }
    Strings gpus = ledger.offer(reading, claim.gpus).available;
    if (cpus > allCpus || std::ssize(gpus) < claim.gpus.count ||
        (claim.memory > 0 && memory > reading.value("memory_total", HUGE_VAL)))
        return {};
    gpus.resize(static_cast<std::size_t>(claim.gpus.count));
    Json node = {{"host", site.backend->name()}, {"gpus", gpus}};
    if (const auto view = ledger.freeView(reading, claim.gpus); view && claim.gpus.seesFree)
        node["visible_gpus"] = *view;
    return node;
}

std::variant<Json, std::string> ComputeTarget::place(const Claim& claim) const
{
    if (m_drained)
        return Tr::tr("waiting: the target %1 is drained", m_name);
    Json placement = {{"target", m_name}, {"runs_images", m_sites.front().backend->runsImages()}};
    if (!m_sites.front().backend->isHost())
        return placement;
    int possible = 0;
    std::string refusal =
        Tr::tr("needs %1 nodes, but the target %2 has %3", claim.nodes, m_name, m_sites.size());
    std::string delay = Tr::tr("waiting for room on %1", m_name);
    for (const auto& site : m_sites) {
        if (site.problem && site.problem->code() != ErrorCode::Unreachable) {
            refusal = site.problem->what();
        } else if (site.problem || now() > site.answered + kFreshSeconds) {
            ++possible;
            delay = site.problem ? site.problem->what() : Tr::tr("connecting to %1", site.backend->name());
        } else if (const Json& reading = *site.readings.back();
                   GpuLedger().offer(reading, claim.gpus).present < claim.gpus.count) {
            const GpuLedger::Offer offer = GpuLedger().offer(reading, claim.gpus);
            refusal = Tr::tr("needs %1 GPUs, but %2 has %3", claim.gpus.count, site.backend->name(),
                             offer.present) +
                      (offer.refusal.empty() ? "" : ". " + offer.refusal);
        } else if (claim.memory > reading.value("memory_total", HUGE_VAL)) {
            refusal =
                Tr::tr("needs %1 of memory, more than %2 has", bytesText(claim.memory), site.backend->name());
        } else {
            ++possible;
            if (Json node = roomOn(site, claim);
                !node.is_null() && std::ssize(placement["nodes"]) < claim.nodes)
                placement["nodes"].push_back(std::move(node));
        }
    }
    if (possible < claim.nodes)
        throw badInput(refusal);
    if (std::ssize(placement["nodes"]) < claim.nodes)
        return delay;
    return placement;
}

void ComputeTarget::dispatch()
{
    survey();
    std::vector<std::pair<Order, std::function<void()>>> news;
    bool blocked = false;
    for (auto& [order, claim] : m_claims) {
        if (!claim.placement.is_null())
            continue;
        try {
            auto outcome = place(claim);
            if (blocked && std::holds_alternative<Json>(outcome))
                outcome = Tr::tr("waiting behind a step that has a higher priority or came first");
            if (const auto* delay = std::get_if<std::string>(&outcome)) {
                blocked = true;
                if (std::exchange(claim.told, *delay) != *delay)
                    news.emplace_back(order, std::bind_front(claim.answers.waiting, *delay));
            } else {
                claim.placement = std::get<Json>(outcome);
                news.emplace_back(order, std::bind_front(claim.answers.granted, claim.placement));
            }
        } catch (const Error& error) {
            news.emplace_back(order, std::bind_front(claim.answers.refused, std::string(error.what())));
        }
    }
    for (const auto& [order, tell] : news) {
        if (m_claims.contains(order))
            tell();
    }
}

Backends ComputeTarget::backends() const
{
    Backends all;
    std::ranges::transform(m_sites, std::back_inserter(all), &Site::backend);
    return all;
}

Backends ComputeTarget::backendsOf(const Json& placement) const
{
    Backends chosen;
    for (const auto& node : member(placement, "nodes")) {
        std::ranges::copy_if(backends(), std::back_inserter(chosen), [&](const auto& backend) {
            return backend->name() == plainText(node.at("host"));
        });
    }
    return placement.contains("nodes") ? chosen : backends();
}

std::map<std::string, Readings> ComputeTarget::readings() const
{
    std::map<std::string, Readings> byHost;
    for (const auto& site : m_sites) {
        if (!site.readings.empty() && now() < site.answered + kFreshSeconds)
            byHost[site.backend->name()] = site.readings;
    }
    return byHost;
}

api::Target ComputeTarget::view() const
{
    const auto waiting =
        std::ranges::count_if(m_claims, [](const auto& claim) { return claim.second.placement.is_null(); });
    Strings problems;
    int answering = 0;
    for (const auto& site : m_sites) {
        if (site.problem)
            problems.emplace_back(site.problem->what());
        answering += !site.problem && site.answered > 0 ? 1 : 0;
    }
    const Site& first = m_sites.front();
    return {.name = m_name,
            .kind = m_kind,
            .settings = m_settings,
            .drained = m_drained,
            .running = static_cast<int>(std::ssize(m_claims) - waiting),
            .waiting = static_cast<int>(waiting),
            .problem = join(problems, " "),
            .summary = first.backend->isHost() && answering > 0
                           ? Tr::tr("%1 of %2 hosts answer", answering, m_sites.size())
                           : first.summary};
}

} // namespace trainyard
