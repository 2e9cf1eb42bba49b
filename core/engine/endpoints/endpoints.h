#pragma once

#include "engine/endpoints/model_checks.h"
#include "protocol/endpoint_config.h"

#include <QProcess>
#include <QTimer>

namespace trainyard {

struct Services;

// The workspace's endpoints, and a trainyard-endpoint for each. It belongs to the main thread.
class Endpoints : public QObject {
public:
    explicit Endpoints(Services& services);
    ~Endpoints() override;

    void start();
    // After the registry has changed.
    void followAliases();
    // Tries a change out: {model, percent} or {traffic}, `settings`, and `path`. settle() must follow.
    void propose(const std::string& name, const Json& change);
    void settle(const std::string& name, bool keep);
    void remove(const std::string& name);
    std::size_t count() const { return m_endpoints.size(); }

    Strings names() const { return keysOf(m_endpoints); }
    // These throw if there is none of that name.
    EndpointConfig config(const std::string& name) const { return at(name).config; }
    // {name, url, traffic, settings, alerting, failure, damage}
    Json view(const std::string& name) const;
    // Whether its latest change waits for a check of files. Throws if they are damaged.
    bool isCheckingFiles(const std::string& name) const;
    ServedModel served(const std::string& reference, int percent);

private:
    struct Endpoint {
        Json traffic;
        Json settings;
        std::string token;
        EndpointConfig config;
        QProcess* front = nullptr;
        std::string failure; // why its front last ended by itself
        double nextCheck = 0;
        std::optional<bool> awaitsFiles; // how to apply it, once its versions' files have been checked
        std::string damage;              // why its traffic is not in effect
    };

    const Endpoint& at(const std::string& name) const;
    bool load(const std::string& name);
    void apply(const std::string& name, bool warm);
    bool filesAreIntact(Endpoint& endpoint, bool warm);
    void applyChecked();
    void startFront(const std::string& name);
    void stopFront(Endpoint& endpoint);
    void checkDue();
    void announce();

    Services& m_services;
    std::map<std::string, Endpoint> m_endpoints;
    ModelChecks m_files;
    QTimer m_checking;
};

} // namespace trainyard
