#pragma once

#include "store/database.h"
#include "store/extent.h"

#include <map>

namespace trainyard {

// The hosts' use over the past 90 days, in slots of five minutes.
class HostStore {
public:
    static constexpr int kSlotSeconds = 300;
    using History = std::map<std::string, std::vector<Extent>>; // by series name, in the order of time

    explicit HostStore(Database& database) : m_database(database) {}

    void add(const Json& reading);
    // Each extent covers `slotsPerColumn` slots, and has times, count, sum and extremes.
    History history(const std::string& host, double from, int slotsPerColumn);

private:
    Database& m_database;
};

} // namespace trainyard
