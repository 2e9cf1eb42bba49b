#include "features/upkeep/collection.h"
#include "features/upkeep/feature.h"

namespace trainyard {
namespace {

api::GarbageReport collect(Storage& storage, const api::CollectGarbage& asked)
{
    const auto& age = asked.body.olderThan;
    if (!age || *age < 0)
        throw badInput("`older_than` must be a number of seconds, 0 or more.");
    return collectGarbage(storage, *age, asked.body.free ? Collection::Free : Collection::Preview);
}

} // namespace

Routes upkeepRoutes(Storage& storage)
{
    return {serve(api::collectGarbage, collect, storage)};
}

} // namespace trainyard
