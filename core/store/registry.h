#pragma once

#include "base/text.h"
#include "store/database.h"

namespace trainyard {

struct ModelVersion {
    std::string name;
    std::int64_t version = 0;
    std::string digest;
    std::string evaluation; // its digest; empty when there is none
    Json metrics = Json::object();
    std::int64_t step = 0; // the step that registered it
    double created = 0;
    Strings aliases;
};

// Models, their versions and their aliases. An alias belongs to one version, and `default` starts on the
// first.
class Registry {
public:
    explicit Registry(Database& database) : m_database(database) {}

    // Takes the name, digest, evaluation, metrics, step and aliases of `candidate`. A model that is already a
    // version stays that version, and gets the aliases.
    ModelVersion add(const ModelVersion& candidate);
    // `step` is 0 when a person moves the alias.
    void setAlias(const ModelVersion& version, const std::string& alias, std::int64_t step = 0);

    // NAME@VERSION, NAME@ALIAS, NAME@latest, or NAME for NAME@default.
    ModelVersion resolve(const std::string& reference);
    // By name, and then newest first. With a name, only that model's.
    std::vector<ModelVersion> versions(const std::string& name = {});

private:
    Database& m_database;
};

} // namespace trainyard
