#pragma once

#include "base/text.h"
#include "contract/access.h"
#include "store/database.h"

namespace trainyard {

// Named tokens, what each run may do, protected aliases, and the record of who did what.
class Access {
public:
    struct RunRights {
        std::string author; // empty for the owner
        bool mayPromote = true;
        std::string parent;
    };

    explicit Access(Database& database) : m_database(database) {}

    // Adding the same name and token again changes nothing.
    void addToken(const std::string& name, Role role, const std::string& token);
    void revokeToken(const std::string& name);
    std::vector<api::TokenEntry> tokens();
    std::optional<Caller> bearerOf(const std::string& token);

    // Does nothing if the run has been granted rights already.
    void grant(const std::string& run, const RunRights& rights);
    RunRights rightsOf(const std::string& run);

    void protect(const std::string& model, const std::string& alias, bool protect);
    bool isProtected(const std::string& model, const std::string& alias);
    Strings protectedAliases();

    void record(const Caller& caller, const std::string& method, const std::string& path, int status);
    // Returns the entries with an id below `before`, newest first.
    std::vector<api::AuditEntry> audit(std::int64_t limit, std::int64_t before);

private:
    Database& m_database;
};

} // namespace trainyard
