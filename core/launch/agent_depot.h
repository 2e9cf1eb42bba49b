#pragma once

#include "base/process.h"
#include "launch/backend.h"

#include <mutex>
#include <semaphore>

namespace trainyard {

class DepotWire;

// A way to a shell on some machine.
struct ShellRoute {
    std::string name; // for messages
    Strings shell;    // runs the command line that is appended to it
    // The depot there. A relative one starts at the home folder; the default is .cache/trainyard/depot.
    std::string folder;
    std::string programs; // where Trainyard's programs are installed there; if empty, the agent is sent
    // What the shell's command prints when trying again would not help, each with the advice to give.
    std::vector<std::pair<std::string, std::string>> refusals;
};

// Through the system's ssh. It reads the settings `ssh-config`, `folder` and `programs`.
ShellRoute sshRoute(const std::string& host, const Json& settings);

// A depot that `trainyard-agent --serve` keeps, over a few connections that stay open.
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

    // On the depot's machine. The output has standard error too.
    CommandOutcome run(const Strings& arguments);
    // The depot's whole path there.
    std::string folder();
    // Any request of agent/depot_server.cpp.
    Json ask(const Json& request);

private:
    class Connection;

    void withWire(const std::function<void(const DepotWire&)>& exchange);

    const ShellRoute m_route;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Connection>> m_idle;
    std::string m_folder;
    // sshd turns away many logins at once, and transfers must leave connections for the short calls.
    std::counting_semaphore<> m_connections{4};
    std::counting_semaphore<> m_transfers{2};
};

} // namespace trainyard
