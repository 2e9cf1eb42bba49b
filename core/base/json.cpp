#include "base/json.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace trainyard {

std::string jsonText(const Json& value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parseJson(std::string_view text, std::string_view what, int maxDepth)
{
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size() && depth <= maxDepth; ++i) {
        if (text[i] == '"')
            quoted = !quoted;
        else if (quoted)
            i += text[i] == '\\' ? 1 : 0;
        else if (text[i] == '[' || text[i] == '{')
            ++depth;
        else if (text[i] == ']' || text[i] == '}')
            --depth;
    }
    if (depth > maxDepth)
        throw badInput(phrase("%1 is nested more than %2 levels deep.", what, maxDepth));
    Json value = Json::parse(text, nullptr, false);
    if (value.is_discarded())
        throw badInput(phrase("%1 is not valid JSON.", what));
    return value;
}

std::string quoteNonFiniteWords(std::string_view text)
{
    if (text.find("NaN") == std::string_view::npos && text.find("Infinity") == std::string_view::npos)
        return std::string(text);
    std::string json;
    json.reserve(text.size() + 8);
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto startsHere = [&](std::string_view word) { return text.substr(i).starts_with(word); };
        const auto* word = quoted ? kNonFiniteWords.end() : std::ranges::find_if(kNonFiniteWords, startsHere);
        if (word != kNonFiniteWords.end()) {
            json.append("\"").append(*word).append("\"");
            i += word->size() - 1;
            continue;
        }
        json += text[i];
        if (text[i] == '"')
            quoted = !quoted;
        else if (text[i] == '\\' && i + 1 < text.size())
            json += text[++i];
    }
    return json;
}

Json encodeNumber(double value)
{
    return std::isfinite(value) ? Json(value) : Json(numberText(value));
}

double decodeNumber(const Json& value)
{
    if (value.is_number())
        return value.get<double>();
    return value.is_string() ? parseNumber(value.get_ref<const std::string&>()).value_or(NAN) : NAN;
}

std::string plainText(const Json& value)
{
    if (value.is_number_float())
        return numberText(value.get<double>());
    return value.is_string() ? value.get<std::string>() : jsonText(value);
}

const Json& member(const Json& object, std::string_view key)
{
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

} // namespace trainyard
