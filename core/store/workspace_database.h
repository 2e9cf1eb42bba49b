#pragma once

#include "base/text.h"
#include "protocol/workspace.h"
#include "store/database.h"

namespace trainyard {

// For the engine. Makes the database of a new workspace, and refuses one that is lost, emptied or damaged.
// Returns its path.
fs::path prepareDatabase(const Workspace& workspace);
// Call it after the migrations. Gives an older workspace the settings that a new one starts with.
void addIdentity(Database& database);
// The identity stays the same when a workspace is moved or restored. It is empty if no engine has opened the
// workspace since the first release.
std::string identityOf(Database& database);

// The port that the last engine had, or 0.
int storedPort(Database& database);
void storePort(Database& database, int port);

// Throws unless the file exists and can be a workspace's database. SQLite would treat an empty file as a new
// database.
void requireDatabaseFile(const Workspace& workspace);
// These two read the whole database. faultsOf() is the more thorough.
Strings faultsOf(Database& database);
void requireSound(Database& database);

// Whether the workspace went on from the state that the backup has.
bool continuesFrom(Database& workspace, Database& backup);

} // namespace trainyard
