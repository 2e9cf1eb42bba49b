#pragma once

#include "workers/tables/folder_files.h"

namespace trainyard {

// Remembers the table that a folder gave last time, and what was inferred from its files, so that only new
// files need reading. It is a cache: a memo that is missing, damaged or from another build counts as empty.
class FolderMemo {
public:
    // With an empty path, it remembers nothing.
    explicit FolderMemo(fs::path folder);

    // Whether the memo has files, and all of them are unchanged. `locate` returns an empty path for a file
    // that is gone.
    bool holdsOnly(const std::function<fs::path(const std::string&)>& locate) const;
    // Returns null if the memo does not have this file.
    const Strings* columnsOf(const std::string& file) const;
    const Strings& columns() const { return m_columns; }
    void forget() { m_files.clear(); }

    // Writes the job's table: the earlier rows, with those of the `added` files in their places among `all`.
    // Returns the count of rows, or nothing if the earlier files would now be read differently.
    std::optional<std::int64_t> extend(Duck& duck, const std::vector<FileLayout>& all,
                                       const std::vector<CellSource>& added, const ReadingOptions& options,
                                       const fs::path& root);
    // Best effort.
    void write(const std::vector<FileLayout>& files, const TypedRows& typed, const fs::path& table,
               const fs::path& root) const;

private:
    struct File {
        std::string stamp;
        std::size_t layout = 0;
        std::int64_t rows = 0;
    };

    fs::path m_folder;
    std::map<std::string, File> m_files;
    std::vector<Strings> m_layouts;
    Strings m_columns;
    Json m_typing;
};

} // namespace trainyard
