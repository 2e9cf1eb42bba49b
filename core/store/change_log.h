#pragma once

#include "store/database.h"

namespace trainyard {

// What has happened in the workspace, in order, for the triggers that follow it.
class ChangeLog {
public:
    enum class Kind : std::uint8_t { Success, AliasMove, Alert };

    struct Entry {
        std::int64_t id = 0;
        std::string run;     // that succeeded, or moved the alias
        std::string subject; // the pipeline's name, the version's number, or the model of the alert
        std::string text;    // of an alert
    };

    // It follows one pipeline (by name or file), one alias (as MODEL@ALIAS) or one endpoint.
    ChangeLog(Database& database, Kind kind, std::string followed)
        : m_database(database), m_kind(kind), m_followed(std::move(followed))
    {
    }

    // Of all entries of its kind, also those about something else.
    std::int64_t lastId();
    std::vector<Entry> after(std::int64_t id, std::size_t limit);
    // Whether the workspace has what it follows.
    bool exists();

private:
    Database& m_database;
    Kind m_kind;
    std::string m_followed;
};

} // namespace trainyard
