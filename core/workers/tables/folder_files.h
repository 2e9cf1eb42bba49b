#pragma once

#include "workers/tables/typed_table.h"

// Which of a folder's files make up its table, and with which columns.
namespace trainyard {

// By relative path, sorted.
Strings tableFilesIn(const fs::path& folder);

// Whether it has nothing but white space.
bool isBlankFile(const fs::path& file);

// The columns that folders such as region=north give a file's rows. An empty value is missing.
std::vector<std::pair<std::string, std::string>> partitionsOf(const fs::path& file);

struct FileLayout {
    std::string name;
    Strings columns;
    std::size_t count = 1; // of the files that it stands for
};

// Columns may be added over time. Throws BadFiles for those that have lost one which most files have.
void refuseOddLayouts(std::vector<FileLayout> files);
// In the order in which they first occur.
Strings columnsOfAll(const std::vector<FileLayout>& files);

} // namespace trainyard
