#pragma once

#include "store/database.h"

// Most runs of a project have the same code, so a submission's long lists of files are stored once, by
// digest.
namespace trainyard {

// Stores each long list in `json`, and puts {"listing": DIGEST} in its place.
void storeListings(Database& database, Json& json);
// Reverses storeListings().
void expandListings(Database& database, Json& json);

} // namespace trainyard
