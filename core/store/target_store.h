#pragma once

#include "store/database.h"

namespace trainyard {

struct TargetRecord {
    std::string name;
    std::string kind;
    Json settings;
    bool drained = false;
};

class TargetStore {
public:
    explicit TargetStore(Database& database) : m_database(database) {}

    std::vector<TargetRecord> all();
    // A target that is replaced stays drained if it was.
    void save(const std::string& name, const std::string& kind, const Json& settings);
    void setDrained(const std::string& name, bool drained);
    void remove(const std::string& name);

private:
    Database& m_database;
};

} // namespace trainyard
