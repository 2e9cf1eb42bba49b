#include "features/upkeep/collection.h"
#include "features/upkeep/feature.h"

namespace trainyard {
namespace {

api::GarbageReport collect(const Workspace& workspace, const api::CollectGarbage& asked)
{
    const auto& age = asked.body.olderThan;
    if (!age || *age < 0)
        throw badInput("`older_than` must be a number of seconds, 0 or more.");
    return collectGarbage(workspace, *age, asked.body.free ? Collection::Free : Collection::Preview);
}

} // namespace

Routes upkeepRoutes(const Workspace& workspace)
{
    return {serve(api::collectGarbage, collect, workspace)};
}

} // namespace trainyard
