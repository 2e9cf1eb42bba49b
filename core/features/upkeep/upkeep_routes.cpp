#include "features/upkeep/collection.h"
#include "routing/route.h"
#include "scheduler/scheduler.h"

namespace trainyard {
namespace {

Response collect(const Workspace& workspace, const Request& request)
{
    const Json body = request.json();
    const Json& age = member(body, "older_than");
    if (!age.is_number() || age < 0)
        throw badInput("`older_than` must be a number of seconds, 0 or more.");
    return collectGarbage(workspace, age,
                          member(body, "free") == true ? Collection::Free : Collection::Preview);
}

} // namespace

Routes upkeepRoutes(Engine& engine)
{
    return {{"POST", "/gc", Role::Admin, std::bind_front(collect, std::cref(engine.services().workspace))}};
}

} // namespace trainyard
