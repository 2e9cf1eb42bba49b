#pragma once

#include "base/text.h"

#include <functional>

namespace trainyard {

struct Dialect {
    char delimiter = ',';
    bool quoting = true;
    std::string encoding = "utf-8";
};

// Gets a row's number, as a spreadsheet shows it, and its cells. Returns whether to go on.
using RowVisitor = std::function<bool(std::int64_t, const Strings&)>;

// Visits the rows of a delimited text file, gzipped or not, leaving out those whose cells are all empty.
// libcsv does the splitting: DuckDB's own reader drops text after an unmatched quote without a word.
void forEachRow(const std::string& path, const Dialect& dialect, const RowVisitor& visit);

// The first bytes of a file, after decompression if it is gzipped.
std::string firstBytes(const std::string& path, unsigned count);

} // namespace trainyard
