#pragma once

#include "base/text.h"
#include "store/database.h"

namespace trainyard {

// Script N takes the schema from version N to N + 1. Released scripts never change: add another.
const Strings& schemaMigrations();

// Each script applies whole or not at all. A database of a newer version is refused untouched.
void migrate(Database& database, const Strings& scripts = schemaMigrations());

} // namespace trainyard
