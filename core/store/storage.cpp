#include "store/storage.h"

#include "store/migrations.h"
#include "store/upkeep/disk_room.h"
#include "store/upkeep/power_cut.h"
#include "store/workspace_database.h"

namespace trainyard {

Writer::Writer(const Workspace& location)
    : Storage(location, prepareDatabase(location), Database::Mode::Write)
{
    migrate(database);
    addIdentity(database);
    metrics.adoptChunks();
    removeTree(workspace.scratch());
    fs::create_directory(workspace.scratch());
    fs::permissions(workspace.scratch(), fs::perms::owner_all);
    recoverAndMarkInUse(workspace, database);
    reserveRoom(workspace);
}

Reader::Reader(const Workspace& location) : Storage(location, location.database(), Database::Mode::Read)
{
    database.holdSnapshot();
}

} // namespace trainyard
