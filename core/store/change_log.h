#pragma once

#include "store/database.h"

namespace trainyard {

// What has happened in the workspace, in order, for the triggers that follow it.
class ChangeLog {
public:
    enum class Kind : std::uint8_t { Success, AliasMove, Alert };

    struct Entry {
        std::int64_t id = 0;
        std::string run;     // the run that succeeded, or that moved the alias
        std::string subject; // the pipeline's name, the version's number, or the model of the alert
        std::string text;    // an alert's text
    };

    // `followed` is a pipeline (by name or file), an alias (as MODEL@ALIAS) or an endpoint.
    ChangeLog(Database& database, Kind kind, std::string followed)
        : m_database(database), m_kind(kind), m_followed(std::move(followed))
    {
    }

    // Returns the highest id among all entries of this kind, including those about other subjects.
    std::int64_t lastId();
    std::vector<Entry> after(std::int64_t id, std::size_t limit);
    // Whether the followed pipeline, alias or endpoint exists in the workspace.
    bool exists();

private:
    Database& m_database;
    Kind m_kind;
    std::string m_followed;
};

} // namespace trainyard
