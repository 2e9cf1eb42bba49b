#pragma once

#include "base/files.h"

#include <vector>

#include <netinet/in.h>
#include <sys/socket.h>

namespace trainyard {

// TCP ports that nothing on this machine uses just now.
inline std::vector<int> freePorts(int count)
{
    // All sockets stay bound until the last port is found, so that no port comes twice. None of them listens.
    std::vector<FileDescriptor> probes;
    std::vector<int> ports;
    while (std::ssize(ports) < count) {
        const int probe = probes.emplace_back(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)).get();
        sockaddr_in address{.sin_family = AF_INET};
        socklen_t length = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (::bind(probe, generic, length) != 0 || ::getsockname(probe, generic, &length) != 0)
            throw systemError("find", "a free port");
        ports.push_back(ntohs(address.sin_port));
    }
    return ports;
}

} // namespace trainyard
