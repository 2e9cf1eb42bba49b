#include "store/activity.h"

#include <set>

namespace trainyard {
namespace {

// Those that the attempt was granted, and those that it has been seen to use.
Strings gpusHeldBy(Database& database, std::int64_t step, std::int64_t attempt, const Json& placement)
{
    std::set<std::string> uuids;
    const auto addFrom = [&](const Json& node) {
        for (const auto& uuid : member(node, "gpus"))
            uuids.insert(plainText(uuid));
    };
    addFrom(placement);
    std::ranges::for_each(member(placement, "nodes"), addFrom);
    for (auto row = database.query("SELECT uuid FROM gpu_use WHERE step = ? AND attempt = ?", step, attempt);
         row.next();)
        uuids.insert(row.text(0));
    return {uuids.begin(), uuids.end()};
}

} // namespace

std::vector<api::QueueEntry> activeSteps(Database& database)
{
    std::vector<api::QueueEntry> entries;
    for (auto row = database.query(
             "SELECT runs.id, iif(runs.name = '', runs.pipeline, runs.name), steps.name, steps.state, "
             "steps.reason, workers, roles, coalesce(attempts.started, runs.started), placement, steps.id, "
             "number "
             "FROM runs JOIN steps ON run = runs.id "
             "LEFT JOIN attempts ON step = steps.id AND number = steps.attempts AND attempts.state = "
             "'running' "
             "WHERE runs.ended = 0 AND source = 'pipeline' AND "
             "(steps.state = 'queued' OR (steps.state = 'running' AND number IS NOT NULL)) "
             "ORDER BY steps.state, sequence, steps.id");
         row.next();) {
        const Json placement = row.json(8);
        const Json& target = member(placement, "target");
        entries.push_back({.run = row.text(0),
                           .title = row.text(1),
                           .step = row.text(2),
                           .state = stateNamed(row.text(3)),
                           .reason = row.text(4),
                           .target = target.is_string() ? plainText(target) : "",
                           .workers = static_cast<int>(row.integer(5)),
                           .gpus = placement.is_null()
                                       ? Strings()
                                       : gpusHeldBy(database, row.integer(9), row.integer(10), placement),
                           .even = row.json(6).empty(),
                           .since = row.number(7)});
    }
    return entries;
}

} // namespace trainyard
