#pragma once

#include "store/storage.h"

namespace trainyard {

struct RunTable {
    struct Row {
        RunRecord run;
        Json values; // one for each column
    };

    // `query` is the body of POST /run-table.
    RunTable(Reader& reader, const Json& query);
    std::string csv() const;

    Strings columns;
    std::vector<Row> rows;
    std::size_t matching = 0; // before the limit
    std::size_t total = 0;
};

// {params, metrics}: the names that recent runs offer as columns.
Json columnChoices(Reader& reader);

} // namespace trainyard
