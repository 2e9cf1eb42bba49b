#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace trainyard {

// The key that an endpoint shares with the trainyard-guard around its server.
constexpr auto kGuardKeyVariable = "TRAINYARD_GUARD_KEY";

// Makes the socket sign its TCP segments (RFC 2385), so that the kernel drops those that arrive unsigned.
// `family` is the socket's address family. Sets errno on failure.
inline bool requireSignature(int socket, int family, std::string_view key)
{
    const auto forAllPeers = [&](const auto& address) {
        tcp_md5sig signature{};
        std::memcpy(&signature.tcpm_addr, &address, sizeof address);
        signature.tcpm_flags = TCP_MD5SIG_FLAG_PREFIX;
        signature.tcpm_keylen = static_cast<std::uint16_t>(std::min(key.size(), sizeof signature.tcpm_key));
        std::memcpy(signature.tcpm_key, key.data(), signature.tcpm_keylen);
        return ::setsockopt(socket, IPPROTO_TCP, TCP_MD5SIG_EXT, &signature, sizeof signature) == 0;
    };
    if (family == AF_INET)
        return forAllPeers(sockaddr_in{.sin_family = AF_INET});
    // An IPv6 socket also has IPv4 peers, as ::ffff:A.B.C.D.
    sockaddr_in6 mapped{.sin6_family = AF_INET6};
    mapped.sin6_addr.s6_addr16[5] = 0xFFFF;
    return forAllPeers(sockaddr_in6{.sin6_family = AF_INET6}) && forAllPeers(mapped);
}

} // namespace trainyard
