#pragma once

#include "base/text.h"

// How a model version is named.
namespace trainyard {

constexpr auto kDefaultAlias = "default";

// MLflow's models:/NAME@ALIAS and models:/NAME/VERSION become NAME@ALIAS and NAME@VERSION.
inline std::string plainReference(std::string_view typed)
{
    constexpr std::string_view kScheme = "models:/";
    std::string_view text = trimmed(typed);
    if (!text.starts_with(kScheme))
        return std::string(text);
    text.remove_prefix(kScheme.size());
    if (text.ends_with('/'))
        text.remove_suffix(1);
    return replaced(std::string(text), "/", "@");
}

struct ModelReference {
    explicit ModelReference(std::string_view typed) : name(plainReference(typed))
    {
        if (const auto at = name.find('@'); at != std::string::npos) {
            wanted = name.substr(at + 1);
            name.resize(at);
        }
    }

    // Returns 3 for NAME@3 and NAME@v3, and nothing for an alias.
    std::optional<std::int64_t> number() const
    {
        return parseInteger(std::string_view(wanted).substr(wanted.starts_with('v') ? 1 : 0));
    }

    std::string name;
    std::string wanted = kDefaultAlias; // a number, an alias or "latest"
};

} // namespace trainyard
