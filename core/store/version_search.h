#pragma once

#include "store/registry.h"

namespace trainyard {

// One condition on a version.
struct VersionTerm {
    // word, label, alias, source (a digest), run, or one of < <= > >= between a metric and a number
    std::string kind;
    std::string text;
    double number = 0;
};

struct VersionSearch {
    std::string name; // empty for every model
    std::vector<VersionTerm> terms;
    // version, created, aliases or metric:NAME. Without one: by name, and then newest first.
    std::string sort;
    bool descending = false;
    std::int64_t offset = 0;
    std::int64_t limit = INT64_MAX;
};

// Reads versions. The database filters, sorts and pages them, so only those that are asked for are loaded.
class VersionTable {
public:
    explicit VersionTable(Database& database) : m_database(database) {}

    std::optional<ModelVersion> at(const std::string& name, std::int64_t number);
    std::vector<ModelVersion> page(const VersionSearch& search);
    // These two ignore `offset` and `limit`.
    std::int64_t count(const VersionSearch& search);
    // Returns the position in the search's results of each reference (NAME@VERSION) that matches.
    std::map<std::string, std::int64_t> positions(const VersionSearch& search, const Strings& references);

    Strings metricNames(const std::string& name);
    // Returns the metric for each version. Leaves out the versions that have no finite value.
    std::vector<api::VersionScore> metricSeries(const std::string& name, const std::string& metric);
    // Returns false if the version was only evaluated on that content.
    bool isMadeFrom(const ModelVersion& version, const std::string& digest);

private:
    Database& m_database;
};

} // namespace trainyard
