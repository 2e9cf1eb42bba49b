#include "pipeline/names.h"

#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

// Bytes above ASCII are let through, so a name can be in any language.
bool isWord(std::string_view name, std::size_t maxBytes)
{
    const auto fits = [](unsigned char c) {
        return c >= 0x80 || c == '_' || c == '-' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
               (c >= 'A' && c <= 'Z');
    };
    return !name.empty() && name.size() <= maxBytes && name[0] != '-' && std::ranges::all_of(name, fits);
}

} // namespace

std::optional<std::string> identifierFault(std::string_view name)
{
    if (isWord(name, 100))
        return std::nullopt;
    return Tr::tr("'%1' cannot be a name: use up to 100 letters, digits, '_' and '-', not starting with '-'.",
                  shortened(name));
}

std::optional<std::string> aliasFault(std::string_view alias)
{
    if (!isWord(alias, 255))
        return Tr::tr(
            "'%1' cannot be an alias: use up to 255 letters, digits, '_' and '-', not starting with '-'.",
            shortened(alias));
    if (parseInteger(alias.substr(alias.starts_with('v') ? 1 : 0)) || lowered(alias) == "latest")
        return Tr::tr("'%1' cannot be an alias, because it already names a version.", alias);
    return std::nullopt;
}

} // namespace trainyard
