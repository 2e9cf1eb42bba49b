#pragma once

#include "base/text.h"
#include "protocol/workspace.h"
#include "store/database.h"

namespace trainyard {

// For the engine. Makes the database of a new workspace, and refuses one that is lost, emptied or damaged.
// Returns its path.
fs::path prepareDatabase(const Workspace& workspace);
// After the migrations: gives an older workspace the settings that a new one starts with.
void addIdentity(Database& database);
// It stays with a workspace that is moved or restored. Empty for one that no engine has opened since the
// first release.
std::string identityOf(Database& database);

// The port that the last engine had, or 0.
int storedPort(Database& database);
void storePort(Database& database, int port);

// Throws unless the file is there and can be a workspace's database. SQLite would take an empty one for new.
void requireDatabaseFile(const Workspace& workspace);
// These read all of it. The first is the more thorough.
Strings faultsOf(Database& database);
void requireSound(Database& database);

} // namespace trainyard
