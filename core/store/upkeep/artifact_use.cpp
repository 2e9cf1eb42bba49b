#include "store/upkeep/artifact_use.h"

#include "base/clock.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace trainyard {
namespace {

struct Hold {
    std::unordered_set<std::string> digests;
    double active = 0;
};

struct Uses {
    std::mutex mutex;
    std::unordered_map<std::string, double> last;
    std::map<std::string, Hold> holds;
    double pruned = now();

    void dropAbandonedHolds()
    {
        constexpr double kHour = 3600;
        std::erase_if(holds, [time = now()](const auto& hold) { return hold.second.active < time - kHour; });
    }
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
    for (auto& [name, hold] : uses().holds) {
        if (hold.digests.contains(digest))
            hold.active = time;
    }
    if (time > uses().pruned + kDay) {
        std::erase_if(uses().last, [&](const auto& use) { return use.second < time - kDay; });
        uses().pruned = time;
    }
}

void unlessUsedSince(const std::string& digest, double time, const std::function<void()>& action)
{
    const std::lock_guard lock(uses().mutex);
    uses().dropAbandonedHolds();
    if (std::ranges::any_of(uses().holds,
                            [&](const auto& hold) { return hold.second.digests.contains(digest); }))
        return;
    if (const auto use = uses().last.find(digest); use == uses().last.end() || use->second < time)
        action();
}

void holdArtifacts(const std::string& hold, const Strings& digests)
{
    const std::lock_guard lock(uses().mutex);
    uses().dropAbandonedHolds();
    uses().holds[hold].digests.insert(digests.begin(), digests.end());
    uses().holds[hold].active = now();
}

HoldRelease::~HoldRelease()
{
    const std::lock_guard lock(uses().mutex);
    // A collection that is under way has read the database before the new rows were there.
    if (const auto hold = uses().holds.extract(m_hold)) {
        for (const auto& digest : hold.mapped().digests)
            uses().last[digest] = now();
    }
}

} // namespace trainyard
