#pragma once

#include "workers/tables/typed_table.h"

// Which of a folder's files make up its table, and with which columns.
namespace trainyard {

// Returns relative paths, sorted.
Strings tableFilesIn(const fs::path& folder);

// Whether it has nothing but white space.
bool isBlankFile(const fs::path& file);

// The columns that folders such as region=north give a file's rows. An empty value is missing.
std::vector<std::pair<std::string, std::string>> partitionsOf(const fs::path& file);

struct FileLayout {
    std::string name;
    Strings columns;
    std::size_t count = 1; // how many files this entry stands for
};

// Throws BadFiles for the files that have lost a column which most files have. Columns may be added over
// time.
void refuseOddLayouts(std::vector<FileLayout> files);
// Returns the columns in the order in which they first occur.
Strings columnsOfAll(const std::vector<FileLayout>& files);

} // namespace trainyard
