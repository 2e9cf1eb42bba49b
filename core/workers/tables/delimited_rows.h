#pragma once

#include "workers/tables/cells.h"

namespace trainyard {

struct Dialect {
    char delimiter = ',';
    bool quoting = true;
    bool keepsPadding = false; // of values that are not in quotes
    bool joinsSpaces = true;   // several in a row are one delimiter
    std::string encoding = "utf-8";
};

// Visits the rows of a delimited text file, gzipped or not, leaving out those whose cells are all empty.
// libcsv does the splitting: DuckDB's own reader drops text after an unmatched quote without a word.
void forEachRow(const std::string& path, const Dialect& dialect, const RowVisitor& visit);

// Piece by piece, after decompression if it is gzipped, for as long as `visit` returns true.
void forEachPiece(const std::string& path, const std::function<bool(std::string_view)>& visit);
// The first bytes of a file, after decompression if it is gzipped.
std::string firstBytes(const std::string& path, unsigned count);

} // namespace trainyard
