#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace trainyard {

// For a series such as layers/grad_norm/03.head, the family that is drawn as one heat map: layers/grad_norm.
inline std::optional<std::string> layerFamilyOf(std::string_view name)
{
    for (const std::string_view family : {"layers/grad_norm/", "layers/weight_norm/"}) {
        if (name.starts_with(family))
            return std::string(family.substr(0, family.size() - 1));
    }
    return std::nullopt;
}

} // namespace trainyard
