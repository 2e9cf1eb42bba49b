#pragma once

#include "base/files.h"

// A table is a Parquet file. A table whose images stay encoded is a folder instead, with the Parquet file and
// the images that its cells name. Readers of Parquet folders skip names that start with an underscore.
namespace trainyard {

constexpr auto kTableRowsFile = "rows.parquet";
constexpr std::string_view kTableImagesFolder = "_images";

inline bool hasImageFiles(const fs::path& table)
{
    return fs::is_directory(table / kTableImagesFolder) && fs::is_regular_file(table / kTableRowsFile);
}

inline fs::path rowsFileOf(const fs::path& table)
{
    return hasImageFiles(table) ? table / kTableRowsFile : table;
}

inline bool isTable(const fs::path& path)
{
    const fs::path rows = rowsFileOf(path);
    return fs::is_regular_file(rows) && readRange(rows, 0, 4) == "PAR1";
}

} // namespace trainyard
