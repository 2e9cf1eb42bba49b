#include "protocol/suspensions.h"

#include "base/files.h"
#include "base/text.h"

namespace trainyard {
namespace {

// Empty when the process has ended meanwhile, or is someone else's.
std::string contentOf(const fs::path& file)
{
    try {
        return readFile(file);
    } catch (const Error&) {
        return {};
    }
}

bool isStopped(const fs::path& process)
{
    const std::string stat = contentOf(process / "stat");
    const auto nameEnd = stat.rfind(") ");
    return nameEnd != std::string::npos && stat[nameEnd + 2] == 'T';
}

} // namespace

std::map<std::string, Suspension> findSuspensions(const std::string& variable)
{
    static const Strings rankVariables = {"HOROVOD_RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK"};
    std::map<std::string, Suspension> found;
    for (const auto& process : fs::directory_iterator("/proc")) {
        const auto pid = parseInteger(process.path().filename().native());
        if (!pid || !isStopped(process))
            continue;
        Suspension suspension{static_cast<int>(*pid)};
        std::string owner;
        for (const auto& assignment : split(contentOf(process.path() / "environ"), '\0')) {
            const std::string name = assignment.substr(0, assignment.find('='));
            const std::string value = assignment.substr(std::min(name.size() + 1, assignment.size()));
            if (name == variable)
                owner = value;
            else if (contains(rankVariables, name))
                suspension.innerRank = parseInteger(value);
        }
        found.emplace(owner, suspension);
    }
    return found;
}

} // namespace trainyard
