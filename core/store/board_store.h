#pragma once

#include "contract/boards.h"
#include "store/database.h"

namespace trainyard {

// Boards, each as its latest revisions.
class BoardStore {
public:
    static constexpr int kKeptRevisions = 100;

    explicit BoardStore(Database& database) : m_database(database) {}

    std::vector<api::BoardRevision> all();
    // Returns 0 if there is no such board.
    std::int64_t latestRevision(const std::string& name);
    // Throws if there is no such board or revision.
    api::Board board(const std::string& name, std::optional<std::int64_t> revision = {});
    void addRevision(const std::string& name, const api::BoardLayout& layout, const std::string& author);
    void remove(const std::string& name);

private:
    Database& m_database;
};

} // namespace trainyard
