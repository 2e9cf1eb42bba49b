#pragma once

#include "contract/targets.h"
#include "features/targets/host_monitor.h"
#include "launch/backend.h"
#include "pipeline/compute.h"
#include "scheduler/extensions.h"
#include "scheduler/gpu_ledger.h"
#include "store/storage.h"

#include <QTimer>

#include <variant>

namespace trainyard {

// One target and the steps that want to run on it. They start by priority, and then in order of arrival.
// Steps for a scheduler are passed on at once. Steps for SSH hosts wait here until enough hosts have room.
class ComputeTarget : public QObject, public std::enable_shared_from_this<ComputeTarget> {
public:
    using Answers = Placement::Answers;
    using Lease = Placement::Lease;

    // Throws if the settings are invalid.
    ComputeTarget(Storage& storage, std::string name, const std::string& kind, const Json& settings);

    // The callbacks in `answers` are called from the event loop.
    Lease request(const Step& step, Answers answers);
    // Reserves the resources of a step that is already running.
    Lease claim(const Step& step, const Json& placement);
    // Records that the lease's step has started to use these GPUs.
    void adopt(const Lease& lease, const Strings& gpus);
    Strings heldGpus() const;
    Backends backendsOf(const Json& placement) const;
    void setDrained(bool drained);
    // Keeps the readings fresh for a while.
    void watch();

    const std::string& name() const { return m_name; }
    const std::string& kind() const { return m_kind; }
    // The folder that lists the jobs which could not be removed from the target yet.
    fs::path leftovers() const;
    const Json& settings() const { return m_settings; }
    Backends backends() const;
    bool isInUse() const { return !m_claims.empty(); }
    api::Target view() const;
    // The recent readings of each host that answers, oldest first.
    std::map<std::string, Readings> readings() const;

private:
    struct Site {
        std::shared_ptr<Backend> backend;
        Readings readings;
        OutsideGpuUse outside;
        std::string summary;
        std::optional<Error> problem;
        double asked = 0;
        double answered = 0;
        bool asking = false;
    };
    struct Claim {
        int nodes = 1;
        int cpus = 0; // `cpus`, `gpus` and `memory` are per node
        GpuDemand gpus;
        double memory = 0;
        bool cpusFollowGpus = false;
        Answers answers;
        std::string told;
        Json placement; // null while it waits
    };
    using Order = std::pair<int, std::uint64_t>;

    Lease enter(const Step& step, Answers answers, const Json& placement);
    void dispatchSoon();
    void dispatch();
    // Returns the placement, or the reason why the claim has to wait. Throws if it can never start.
    std::variant<Json, std::string> place(const Claim& claim) const;
    // Returns what the claim would get on that site, as a node of its placement, or null if there is no room.
    Json roomOn(const Site& site, const Claim& claim) const;
    void removeLeftovers();
    void survey();
    void take(Site& site, const Result<Json>& overview);

    Storage& m_storage;
    std::string m_name;
    std::string m_kind;
    Json m_settings;
    bool m_drained = false;
    std::vector<Site> m_sites;
    std::map<Order, Claim> m_claims;
    std::uint64_t m_lastClaim = 0;
    double m_watchedUntil = 0;
    QTimer m_dispatching;
    QTimer m_surveying;
    QTimer m_tidying;
    bool m_isTidying = false;
};

} // namespace trainyard
