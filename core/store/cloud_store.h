#pragma once

#include "store/database.h"

#include <optional>

namespace trainyard {

// What Google's SDK or kfp.Client has said about a job, an endpoint or the like, beyond what the run or the
// endpoint itself records. The user's own machine types and buckets are kept in the same way.
struct CloudResource {
    std::string collection; // as in its address, such as customJobs
    std::string id;
    Json body = Json::object();
    std::string link; // the id of its run or its trigger
    double created = 0;
};

class CloudStore {
public:
    explicit CloudStore(Database& database) : m_database(database) {}

    void save(const CloudResource& resource);
    void remove(const std::string& collection, const std::string& id);
    // By its id, or else by its link.
    std::optional<CloudResource> find(const std::string& collection, const std::string& id);
    // Newest first.
    std::vector<CloudResource> all(const std::string& collection);

private:
    Database& m_database;
};

} // namespace trainyard
