#include "store/cloud_store.h"

#include "store/schemas.h"

namespace trainyard {
namespace {

constexpr auto kCloudColumns = "SELECT collection, id, body, link, created FROM cloud_resources ";

CloudResource cloudResourceIn(const Database::Query& row)
{
    return {row.text(0), row.text(1), row.json(2), row.text(3), row.number(4)};
}

} // namespace

const char* cloudSchema()
{
    return R"(
CREATE TABLE cloud_resources (
    collection TEXT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    link TEXT NOT NULL,
    created REAL NOT NULL,
    PRIMARY KEY (collection, id));
CREATE INDEX cloud_resources_by_link ON cloud_resources (collection, link);
)";
}

void CloudStore::save(const CloudResource& resource)
{
    m_database.execute("INSERT OR REPLACE INTO cloud_resources VALUES (?, ?, ?, ?, ?)", resource.collection,
                       resource.id, resource.body, resource.link, resource.created);
}

void CloudStore::remove(const std::string& collection, const std::string& id)
{
    m_database.execute("DELETE FROM cloud_resources WHERE collection = ? AND id = ?", collection, id);
}

std::optional<CloudResource> CloudStore::find(const std::string& collection, const std::string& id)
{
    for (const std::string column : {"id", "link"}) {
        auto row =
            m_database.query(kCloudColumns + ("WHERE collection = ? AND " + column + " = ?"), collection, id);
        if (!id.empty() && row.next())
            return cloudResourceIn(row);
    }
    return std::nullopt;
}

std::vector<CloudResource> CloudStore::all(const std::string& collection)
{
    std::vector<CloudResource> resources;
    auto rows = m_database.query(kCloudColumns + std::string("WHERE collection = ? ORDER BY created DESC"),
                                 collection);
    while (rows.next())
        resources.push_back(cloudResourceIn(rows));
    return resources;
}

} // namespace trainyard
