#include "store/listings.h"

#include "base/content/digest.h"
#include "store/schemas.h"

namespace trainyard {

const char* listingSchema()
{
    return "CREATE TABLE listings (digest TEXT PRIMARY KEY, json TEXT NOT NULL);";
}

void storeListings(Database& database, Json& json)
{
    constexpr std::size_t kLongestInPlace = 20;
    if (!json.is_object())
        return;
    if (const Json& entries = member(json, "entries");
        entries.is_array() && entries.size() > kLongestInPlace) {
        const std::string text = jsonText(entries);
        const std::string digest = digestOf(text);
        database.execute("INSERT OR IGNORE INTO listings VALUES (?, ?)", digest, text);
        json["entries"] = {{"listing", digest}};
        return;
    }
    for (auto& part : json)
        storeListings(database, part);
}

void expandListings(Database& database, Json& json)
{
    if (!json.is_object())
        return;
    if (const Json& digest = member(member(json, "entries"), "listing"); digest.is_string()) {
        if (auto row = database.query("SELECT json FROM listings WHERE digest = ?", plainText(digest));
            row.next())
            json["entries"] = row.json(0);
        return;
    }
    for (auto& part : json)
        expandListings(database, part);
}

} // namespace trainyard
