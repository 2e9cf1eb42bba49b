#pragma once

#include "workers/tables/cells.h"

namespace trainyard {

struct Dialect {
    char delimiter = ',';
    bool quoting = true;
    bool keepsPadding = false; // applies to values that are not in quotes
    bool joinsSpaces = true;   // several spaces in a row are one delimiter
    std::string encoding = "utf-8";
};

// Visits the rows of a delimited text file, gzipped or not, leaving out those whose cells are all empty.
// libcsv does the splitting, because DuckDB's own reader silently drops text after an unmatched quote.
void forEachRow(const std::string& path, const Dialect& dialect, const RowVisitor& visit);

// Visits the file piece by piece, decompressed if it is gzipped, for as long as `visit` returns true.
void forEachPiece(const std::string& path, const std::function<bool(std::string_view)>& visit);
// The first bytes of a file, after decompression if it is gzipped.
std::string firstBytes(const std::string& path, unsigned count);

} // namespace trainyard
