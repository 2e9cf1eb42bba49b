#include "workers/agent/node_network.h"

#include "base/files.h"
#include "base/text.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

namespace trainyard {
namespace {

std::string defaultInterface()
{
    std::ifstream routes("/proc/net/route");
    for (std::string line; std::getline(routes, line);) {
        if (const Strings fields = split(line, '\t'); fields.size() > 1 && fields[1] == "00000000")
            return fields[0];
    }
    return {};
}

in_addr_t numberOf(const sockaddr* address)
{
    return reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr;
}

std::string dotted(in_addr_t number)
{
    std::array<char, INET_ADDRSTRLEN> text{};
    return ::inet_ntop(AF_INET, &number, text.data(), text.size());
}

} // namespace

Json ownAddresses(const std::string& only)
{
    ifaddrs* all = nullptr;
    if (::getifaddrs(&all) != 0)
        throw systemError("list", "the network interfaces");
    const std::string usual = defaultInterface();
    std::multimap<int, Json> ordered;
    Strings names;
    for (const ifaddrs* one = all; one; one = one->ifa_next) {
        if (!one->ifa_addr || one->ifa_addr->sa_family != AF_INET || (one->ifa_flags & IFF_UP) == 0)
            continue;
        const std::string& name = names.emplace_back(one->ifa_name);
        const in_addr_t address = numberOf(one->ifa_addr);
        if (only.empty() || name == only)
            ordered.emplace((one->ifa_flags & IFF_LOOPBACK) != 0 ? 2 : static_cast<int>(name != usual),
                            Json{{"interface", name},
                                 {"address", dotted(address)},
                                 {"network", dotted(address & numberOf(one->ifa_netmask))}});
    }
    ::freeifaddrs(all);
    if (ordered.empty())
        throw badInput(phrase("it has no IPv4 address on the interface '%1', only on %2", only, join(names)));
    Json addresses = Json::array();
    for (const auto& entry : ordered)
        addresses.push_back(entry.second);
    return addresses;
}

std::vector<Json> chooseAddresses(const std::vector<Json>& nodes)
{
    const std::set<Json> machines(nodes.begin(), nodes.end());
    std::vector<Json> chosen;
    for (const auto& candidate : nodes.front()) {
        chosen.clear();
        std::set<Json> distinct;
        for (const auto& addresses : nodes) {
            for (const auto& one : addresses) {
                if (one.at("network") != candidate.at("network"))
                    continue;
                chosen.push_back(one);
                distinct.insert(one.at("address"));
                break;
            }
        }
        // Loopback, and a container runtime's bridge, have the same address on every machine.
        if (chosen.size() == nodes.size() && distinct.size() == machines.size())
            return chosen;
    }
    chosen.clear();
    for (const auto& addresses : nodes)
        chosen.push_back(addresses.at(0));
    return chosen;
}

} // namespace trainyard
