#include "store/board_store.h"

#include "base/clock.h"

namespace trainyard {
namespace {

std::vector<api::BoardRevision> boardRevisionsFrom(Database::Query row)
{
    std::vector<api::BoardRevision> revisions;
    while (row.next())
        revisions.push_back({row.text(0), row.integer(1), row.number(2), row.text(3)});
    return revisions;
}

} // namespace

std::vector<api::BoardRevision> BoardStore::all()
{
    return boardRevisionsFrom(
        m_database.query("SELECT name, max(revision), saved, author FROM board_revisions "
                         "GROUP BY name ORDER BY name COLLATE NOCASE"));
}

std::int64_t BoardStore::latestRevision(const std::string& name)
{
    auto row =
        m_database.query("SELECT coalesce(max(revision), 0) FROM board_revisions WHERE name = ?", name);
    return row.next() ? row.integer(0) : 0;
}

api::Board BoardStore::board(const std::string& name, std::optional<std::int64_t> revision)
{
    auto history = boardRevisionsFrom(m_database.query(
        "SELECT name, revision, saved, author FROM board_revisions WHERE name = ? ORDER BY revision DESC",
        name));
    if (history.empty()) {
        Strings names;
        std::ranges::transform(all(), std::back_inserter(names), &api::BoardRevision::name);
        throw Error(ErrorCode::NotFound,
                    phrase("There is no board '%1'.%2", shortened(name), suggestion(name, names)));
    }
    const std::int64_t wanted = revision.value_or(history.front().revision);
    auto row = m_database.query(
        "SELECT saved, author, layout FROM board_revisions WHERE name = ? AND revision = ?", name, wanted);
    if (!row.next())
        throw Error(ErrorCode::NotFound, phrase("Board '%1' has the revisions %2 to %3.", name,
                                                history.back().revision, history.front().revision));
    return {api::BoardRevision{name, wanted, row.number(0), row.text(1)},
            api::decode<api::BoardLayout>(row.json(2)), std::move(history)};
}

void BoardStore::addRevision(const std::string& name, const api::BoardLayout& layout,
                             const std::string& author)
{
    m_database.transaction([&] {
        const std::int64_t revision = latestRevision(name) + 1;
        m_database.execute("INSERT INTO board_revisions VALUES (?, ?, ?, ?, ?)", name, revision, now(),
                           author, api::encode(layout));
        m_database.execute("DELETE FROM board_revisions WHERE name = ? AND revision <= ?", name,
                           revision - kKeptRevisions);
    });
}

void BoardStore::remove(const std::string& name)
{
    m_database.execute("DELETE FROM board_revisions WHERE name = ?", name);
}

} // namespace trainyard
