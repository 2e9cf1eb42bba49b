#include "store/notice_store.h"

#include "base/clock.h"

namespace trainyard {
namespace {

const std::string kSelectNotices = "SELECT id, time, kind, subject, text FROM notices ";

std::vector<Notice> noticesFrom(Database::Query row)
{
    std::vector<Notice> notices;
    while (row.next())
        notices.push_back({row.integer(0), row.number(1), row.text(2), row.text(3), row.text(4)});
    return notices;
}

} // namespace

void NoticeStore::add(NoticeKind kind, const std::string& subject, const std::string& text,
                      const std::string& key)
{
    constexpr std::size_t kLongestText = 2000;
    constexpr int kMostKept = 10'000;
    m_database.execute("INSERT OR IGNORE INTO notices VALUES (NULL, ?, ?, ?, ?, nullif(?, ''))", now(),
                       noticeKindNames().at(static_cast<std::size_t>(kind)), subject,
                       shortened(text, kLongestText), key);
    m_database.execute("DELETE FROM notices WHERE id <= ?", lastId() - kMostKept);
}

std::vector<Notice> NoticeStore::latest(std::int64_t limit)
{
    return noticesFrom(m_database.query(kSelectNotices + "ORDER BY id DESC LIMIT ?", limit));
}

std::vector<Notice> NoticeStore::after(std::int64_t id, std::int64_t limit)
{
    return noticesFrom(m_database.query(kSelectNotices + "WHERE id > ? ORDER BY id LIMIT ?", id, limit));
}

std::int64_t NoticeStore::lastId()
{
    auto row = m_database.query("SELECT coalesce(max(id), 0) FROM notices");
    row.next();
    return row.integer(0);
}

std::vector<NoticeChannel> NoticeStore::channels()
{
    std::vector<NoticeChannel> channels;
    for (auto row = m_database.query(
             "SELECT name, command, path, kinds, delivered, problem FROM notice_channels ORDER BY name");
         row.next();)
        channels.push_back({row.text(0), row.json(1), row.text(2), row.json(3), row.integer(4), row.text(5)});
    return channels;
}

NoticeChannel NoticeStore::channel(const std::string& name)
{
    Strings names;
    for (auto& channel : channels()) {
        if (channel.name == name)
            return std::move(channel);
        names.push_back(channel.name);
    }
    throw Error(ErrorCode::NotFound,
                phrase("There is no channel '%1'.%2", shortened(name), suggestion(name, names)));
}

void NoticeStore::save(const NoticeChannel& channel)
{
    m_database.execute("INSERT INTO notice_channels VALUES (?1, ?2, ?3, ?4, ?5, '') "
                       "ON CONFLICT DO UPDATE SET command = ?2, path = ?3, kinds = ?4, problem = ''",
                       channel.name, Json(channel.command), channel.path, Json(channel.kinds),
                       channel.delivered);
}

void NoticeStore::noteDelivery(const std::string& channel, std::int64_t delivered, const std::string& problem)
{
    m_database.execute("UPDATE notice_channels SET delivered = max(delivered, ?), problem = ? WHERE name = ?",
                       delivered, problem, channel);
}

void NoticeStore::remove(const std::string& channel)
{
    m_database.execute("DELETE FROM notice_channels WHERE name = ?", channel);
}

bool NoticeStore::hasEndedRuns()
{
    return m_database.query("SELECT 1 FROM ended_runs LIMIT 1").next();
}

Strings NoticeStore::readingWarningsOf(const std::string& run)
{
    Strings warnings;
    for (auto row = m_database.query("SELECT value FROM steps, json_each(nullif(remarks, ''), '$.warnings') "
                                     "WHERE run = ? AND uses = 'table.read'",
                                     run);
         row.next();)
        warnings.push_back(row.text(0));
    return warnings;
}

Strings NoticeStore::takeEndedRuns()
{
    Strings runs;
    for (auto row = m_database.query("SELECT run FROM ended_runs JOIN runs ON id = run ORDER BY ended");
         row.next();)
        runs.push_back(row.text(0));
    m_database.execute("DELETE FROM ended_runs");
    return runs;
}

} // namespace trainyard
