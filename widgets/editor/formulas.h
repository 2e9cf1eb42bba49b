#pragma once

#include "contract/artifacts.h"

#include <QString>

namespace trainyard {

// An expression about one column that people often need, so that they do not have to know its SQL.
struct Formula {
    QString title;
    std::string name; // for the column that it gives; empty for a condition
    std::string sql;
};

std::string quotedColumn(const std::string& name);
// Those that suit a step of this type, and the column's type.
std::vector<Formula> formulasFor(const std::string& uses, const api::PreviewColumn& column);

} // namespace trainyard
