#include "pipeline/instance_names.h"

#include <algorithm>

namespace trainyard {

bool liesIn(std::string_view name, std::string_view holder)
{
    const Strings parts = split(name, '/');
    const Strings wanted = split(holder, '/');
    return wanted.size() <= parts.size() &&
           std::equal(wanted.begin(), wanted.end(), parts.begin(), [](const auto& one, const auto& part) {
               return one == part || one == outermostStep(part);
           });
}

std::string withoutNumbers(std::string_view name)
{
    Strings parts = split(name, '/');
    std::ranges::transform(parts, parts.begin(), outermostStep);
    return join(parts, "/");
}

std::string outermostStep(std::string_view name)
{
    return std::string(name.substr(0, name.find_first_of("/[")));
}

} // namespace trainyard
