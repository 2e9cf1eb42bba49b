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
    std::string program;   // the remote `trainyard`, to start the engine; empty if someone else runs it
    std::string workspace; // the remote workspace; empty for the remote user's default
    int port = 0;
    std::string token;

    static fs::path fileIn(const Workspace& local) { return local.root() / "remote.json"; }
    static RemoteEngine read(const Workspace& local);
    void write(const Workspace& local) const;
    // Runs a `trainyard` command on the remote host, and returns what it prints with --json.
    template <typename Answer>
    Answer ask(const Strings& arguments) const
    {
        return api::decode<Answer>(askForJson(arguments));
    }
    Json askForJson(const Strings& arguments) const;
    // Makes steps on the remote host keep running after the last logout. Returns an error message, or an
    // empty text on success.
    std::string enableLingering() const;
};

// A local port that the system's ssh forwards to the remote engine. The tunnel closes when this object is
// destroyed or this process ends.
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
