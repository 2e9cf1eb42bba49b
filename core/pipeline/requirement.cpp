#include "pipeline/requirement.h"

#include "base/error.h"
#include "qt/tr.h"

#include <cmath>

namespace trainyard {

Requirement Requirement::parse(std::string_view text)
{
    constexpr std::string_view kSigns = "<>=!";
    const auto start = std::min(text.find_first_of(kSigns), text.size());
    const auto end = std::min(text.find_first_not_of(kSigns, start), text.size());
    Requirement parsed{std::string(trimmed(text.substr(0, start))),
                       std::string(text.substr(start, end - start)),
                       parseNumber(trimmed(text.substr(end))).value_or(NAN)};
    if (parsed.metric.empty() || !contains(Strings{">=", "<=", ">", "<", "==", "!="}, parsed.comparison) ||
        !std::isfinite(parsed.bound)) {
        throw badInput(
            Tr::tr("'%1' is not a requirement. Write a metric, one of >= <= > < == != and a number, as "
                   "in 'roc_auc >= 0.85'.",
                   shortened(text)));
    }
    return parsed;
}

bool Requirement::isMetBy(double value) const
{
    if (!std::isfinite(value))
        return false;
    if (comparison == "!=")
        return value != bound;
    return value == bound ? comparison.ends_with('=') : comparison.starts_with(value > bound ? '>' : '<');
}

std::string Requirement::text() const
{
    return phrase("%1 %2 %3", metric, comparison, bound);
}

} // namespace trainyard
