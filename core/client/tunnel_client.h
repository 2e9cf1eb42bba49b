#pragma once

#include "base/json.h"
#include "base/text.h"
#include "contract/serialise.h"
#include "protocol/workspace.h"

namespace trainyard {

// How a workspace reaches an engine on another machine.
struct RemoteEngine {
    std::string host;
    std::string sshConfig;
    std::string
        program; // `trainyard` there, to start the engine with; empty if somebody else keeps it running
    std::string workspace; // there; empty for that user's own
    int port = 0;
    std::string token;

    static fs::path fileIn(const Workspace& local) { return local.root() / "remote.json"; }
    static RemoteEngine read(const Workspace& local);
    void write(const Workspace& local) const;
    // Runs a command of `trainyard` there, and returns what it prints with --json.
    template <typename Answer>
    Answer ask(const Strings& arguments) const
    {
        return api::decode<Answer>(askForJson(arguments));
    }
    Json askForJson(const Strings& arguments) const;
    // Keeps steps there running after the last logout. Gives what is wrong, if it cannot.
    std::string enableLingering() const;
};

// A port of this machine that the system's ssh forwards to that engine. It ends with this object, or this
// process.
class Tunnel {
public:
    explicit Tunnel(const RemoteEngine& engine);
    Tunnel(const Tunnel&) = delete;
    Tunnel& operator=(const Tunnel&) = delete;
    ~Tunnel();

    int port() const { return m_port; }
    bool isOpen() const;

private:
    int m_port;
    FileDescriptor m_socket;
    int m_pid = 0;
};

} // namespace trainyard
