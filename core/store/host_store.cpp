#include "store/host_store.h"

#include "protocol/readings.h"

namespace trainyard {
namespace {

constexpr std::int64_t kSlotsKept = std::int64_t{90} * 24 * 3600 / HostStore::kSlotSeconds;

std::int64_t slotAt(double time)
{
    return static_cast<std::int64_t>(time / HostStore::kSlotSeconds);
}

} // namespace

void HostStore::add(const Json& reading)
{
    const std::string host = reading.at("host");
    const std::int64_t slot = slotAt(reading.at("time"));
    m_database.execute("DELETE FROM host_slots WHERE host = ? AND slot < ?", host, slot - kSlotsKept);
    for (const auto& [name, value] : readingValues(reading)) {
        m_database.execute(
            "INSERT INTO host_slots VALUES (?1, ?2, ?3, 1, ?4, ?4, ?4) ON CONFLICT DO UPDATE SET count = "
            "count + 1, sum = sum + ?4, least = min(least, ?4), greatest = max(greatest, ?4)",
            host, slot, name, value);
    }
}

HostStore::History HostStore::history(const std::string& host, double from, int slotsPerColumn)
{
    History history;
    for (auto row = m_database.query(
             "SELECT name, slot / ?1 * ?1 AS start, sum(count), sum(sum), min(least), max(greatest) "
             "FROM host_slots WHERE host = ?2 AND slot >= ?3 GROUP BY start, name ORDER BY start",
             slotsPerColumn, host, slotAt(from));
         row.next();) {
        const double start = row.number(1) * kSlotSeconds;
        history[row.text(0)].push_back({.count = row.integer(2),
                                        .leastTime = start,
                                        .greatestTime = start,
                                        .least = row.number(4),
                                        .greatest = row.number(5),
                                        .sum = row.number(3)});
    }
    return history;
}

} // namespace trainyard
