#include "scheduler/services.h"

#include "features/endpoints/endpoints.h"
#include "features/targets/targets.h"
#include "scheduler/extensions.h"
#include "store/migrations.h"
#include "store/upkeep/disk_room.h"
#include "store/upkeep/power_cut.h"
#include "store/workspace_database.h"

namespace trainyard {

Services::Services(const Workspace& location)
    : workspace(location),
      artifacts(location),
      database(prepareDatabase(location)),
      runs(database),
      metrics(database),
      registry(database),
      queue(availableCpus(), availableMemory()),
      launcher(siblingProgram("trainyard-agent"))
{
    migrate(database);
    addIdentity(database);
    metrics.adoptChunks();
    removeTree(workspace.scratch());
    fs::create_directory(workspace.scratch());
    fs::permissions(workspace.scratch(), fs::perms::owner_all);
    recoverAndMarkInUse(workspace, database);
    reserveRoom(workspace);
    targets = std::make_shared<Targets>(*this);
    endpoints = std::make_shared<Endpoints>(*this);
    extensions = wireExtensions(*this);
}

} // namespace trainyard
