#include "store/upkeep/artifact_use.h"

#include "base/clock.h"

#include <mutex>
#include <unordered_map>

namespace trainyard {
namespace {

struct Uses {
    std::mutex mutex;
    std::unordered_map<std::string, double> last;
    double pruned = now();
};

Uses& uses()
{
    static Uses all;
    return all;
}

} // namespace

void noteArtifactUse(const std::string& digest)
{
    constexpr double kDay = 86'400;
    const std::lock_guard lock(uses().mutex);
    const double time = uses().last[digest] = now();
    if (time > uses().pruned + kDay) {
        std::erase_if(uses().last, [&](const auto& use) { return use.second < time - kDay; });
        uses().pruned = time;
    }
}

void unlessUsedSince(const std::string& digest, double time, const std::function<void()>& action)
{
    const std::lock_guard lock(uses().mutex);
    if (const auto use = uses().last.find(digest); use == uses().last.end() || use->second < time)
        action();
}

} // namespace trainyard
