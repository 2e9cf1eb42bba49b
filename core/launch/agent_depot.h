#pragma once

#include "base/process.h"
#include "launch/backend.h"

#include <mutex>
#include <semaphore>

namespace trainyard {

class DepotWire;

// Describes how to reach a shell on some machine.
struct ShellRoute {
    std::string name; // for messages
    Strings shell;    // runs the command line that is appended to it
    // The depot's folder on that machine, absolute or relative to the home folder.
    // Default: .cache/trainyard/depot.
    std::string folder;
    std::string programs; // where Trainyard's programs are installed there; if empty, the agent is sent
    // Error messages of `shell` that mean a retry would not help, each with the advice to show.
    std::vector<std::pair<std::string, std::string>> refusals;
};

// Returns a route through the system's ssh. Reads the settings `ssh-config`, `folder` and `programs`.
ShellRoute sshRoute(const std::string& host, const Json& settings);

// A depot served by `trainyard-agent --serve`, over a few connections that stay open.
class AgentDepot : public Depot {
public:
    explicit AgentDepot(ShellRoute route);
    ~AgentDepot() override;

    Strings missing(const Strings& names) override;
    void put(const std::string& name, const fs::path& source) override;
    bool get(const std::string& name, const fs::path& destination) override;
    void write(const std::string& name, std::string_view bytes) override;
    std::string read(const std::string& name, std::uint64_t offset, std::size_t maxBytes) override;
    std::vector<FileStamp> list(const std::string& folder) override;
    void remove(const std::string& name) override;
    void keep(const std::string& output, const std::string& artifact) override;

    // Runs a command on the depot's machine. The output includes standard error.
    CommandOutcome run(const Strings& arguments);
    // Returns the depot's absolute path on its machine.
    std::string folder();
    // Sends any request that core/workers/agent/depot_server.cpp handles, and returns the answer.
    Json ask(const Json& request);

private:
    class Connection;

    void withWire(const std::function<void(const DepotWire&)>& exchange);

    const ShellRoute m_route;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Connection>> m_idle;
    std::string m_folder;
    // sshd rejects too many logins at once, and transfers must leave connections free for short calls.
    std::counting_semaphore<> m_connections{4};
    std::counting_semaphore<> m_transfers{2};
};

} // namespace trainyard
