#pragma once

#include "model_format/features.h"
#include "workers/runtimes/parquet_table.h"

namespace trainyard {

// Finds columns that train without an error and give a useless model, or scores that are too good.
class LeakFinder {
public:
    LeakFinder(const RowBatch& rows, const Target& target);

    // What is wrong with the column, such as "is a copy of the target 'y'"; empty if nothing is.
    std::string faultOf(const TableColumn& column) const;

private:
    bool copiesTarget(const TableColumn& column) const;

    const RowBatch& m_rows;
    const Target& m_target;
    Numbers m_targets; // quantities, or the classes' indices
};

// Warns of the target's classes that no row of a table has. `counts` are by class.
void warnOfAbsentClasses(const Target& target, const std::vector<std::int64_t>& counts,
                         std::string_view table);

} // namespace trainyard
