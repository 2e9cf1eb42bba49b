#pragma once

#include "base/json.h"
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

    // Of NAME@3 and NAME@v3.
    std::optional<std::int64_t> number() const
    {
        return parseInteger(std::string_view(wanted).substr(wanted.starts_with('v') ? 1 : 0));
    }

    std::string name;
    std::string wanted = kDefaultAlias; // a number, an alias or "latest"
};

// NAME@VERSION, of a version as the API gives it.
inline std::string referenceOf(const Json& version)
{
    return phrase("%1@%2", plainText(version.at("name")), plainText(version.at("version")));
}

} // namespace trainyard
