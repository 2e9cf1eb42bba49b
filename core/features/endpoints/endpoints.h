#pragma once

#include "features/endpoints/endpoint_change.h"
#include "features/endpoints/endpoint_gpu.h"
#include "features/endpoints/model_checks.h"
#include "features/endpoints/pace.h"
#include "protocol/endpoint_config.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

#include <QProcess>
#include <QTimer>

namespace trainyard {

// What the engine knows about an endpoint without asking its process.
struct EndpointFacts {
    api::Endpoint endpoint; // without its state, problem and versions
    std::string gpuDelay;   // why it still waits for a GPU
    std::string failure;    // why its process last ended by itself
    std::string damage;     // why its traffic is not in effect
};

// The workspace's endpoints, and a trainyard-endpoint for each. It belongs to the main thread.
class Endpoints : public QObject {
public:
    Endpoints(Storage& storage, EventHub& events, ResourceQueue& queue);
    ~Endpoints() override { stop(); }

    Storage& storage() const { return m_storage; }
    EventHub& events() const { return m_events; }

    void start();
    // Ends the endpoints' processes, which would otherwise outlive the engine.
    void stop();
    // Call it after the registry, or an endpoint's stored traffic or rollout, has changed.
    void refresh();

    // Tries a change out. settle() must follow.
    void propose(const std::string& name, const EndpointChange& change);
    // Throws if the change cannot be kept, because of what has happened meanwhile.
    void settle(const std::string& name, bool keep);
    // True between propose() and settle().
    bool isChanging(const std::string& name) const { return m_changing.contains(name); }
    void remove(const std::string& name);
    // Brings the next judging and monitoring forward, because there is new evidence.
    void judgeSoon(const std::string& name);

    std::size_t count() const { return m_endpoints.size(); }
    Strings names() const { return keysOf(m_endpoints); }
    // These throw if there is none of that name.
    EndpointConfig config(const std::string& name) const { return at(name).config; }
    // Why its process last ended by itself.
    std::string failureOf(const std::string& name) const { return at(name).failure; }
    EndpointFacts facts(const std::string& name) const;
    // Whether its latest change waits for a check of files, or for a GPU. Throws if the files are damaged or
    // the GPU is refused.
    bool isPreparing(const std::string& name) const;
    ServedModel served(const std::string& reference, int percent);

private:
    // Background work that is repeated.
    struct Routine {
        double due = 0;
        bool busy = false;
    };

    struct Proposal {
        EndpointState before; // as it was stored
        EndpointChange change;
    };

    struct Endpoint {
        EndpointState plan;
        std::optional<Proposal> proposal;
        EndpointConfig config;
        QProcess* front = nullptr;
        std::unique_ptr<EndpointGpu> gpu;
        std::string failure; // why its front last ended by itself
        Routine monitoring;
        Routine judging;
        std::optional<bool> awaitsFiles; // `warm` for apply(), while it waits for a file check or a GPU
        std::string damage;              // why its traffic is not in effect
        // Why a version has no signature, by its reference.
        std::map<std::string, std::string> unloadable;
    };

    const Endpoint& at(const std::string& name) const;
    void apply(const std::string& name, bool warm);
    bool filesAreIntact(Endpoint& endpoint, bool warm);
    void adoptContract(Endpoint& endpoint, const std::vector<ServedModel>& models);
    bool hasItsGpu(Endpoint& endpoint, const EndpointConfig& config, bool warm);
    void applyChecked();
    void startFront(const std::string& name);
    void stopFront(Endpoint& endpoint);
    void checkDue();
    void repeat(const std::string& name, Routine Endpoint::* routine, Pace pace,
                const std::function<void()>& work);
    void announce();

    Storage& m_storage;
    EventHub& m_events;
    ResourceQueue& m_queue;
    std::set<std::string> m_changing;
    std::map<std::string, Endpoint> m_endpoints;
    ModelChecks m_files;
    QTimer m_checking;
};

} // namespace trainyard
