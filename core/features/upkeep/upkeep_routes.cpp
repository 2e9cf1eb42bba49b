#include "features/upkeep/collection.h"
#include "features/upkeep/feature.h"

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

Routes upkeepRoutes(const Workspace& workspace)
{
    return {{"POST", "/gc", Role::Admin, std::bind_front(collect, std::cref(workspace))}};
}

} // namespace trainyard
