#include "pipeline/problem.h"

#include "base/text.h"

namespace trainyard {

std::string Problem::text(const std::string& file) const
{
    return phrase("%1:%2 %3", file, line > 0 ? phrase("%1:%2:", line, column) : "", summary());
}

std::string problemsText(const Problems& problems, const std::string& file)
{
    Strings lines;
    for (const auto& problem : problems)
        lines.push_back(problem.text(file));
    return join(lines, "\n");
}

} // namespace trainyard
