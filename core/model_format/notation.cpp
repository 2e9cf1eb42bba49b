#include "model_format/notation.h"

#include "base/error.h"
#include "model_format/special_words.h"
#include "model_format/words.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

constexpr int kNotationsVersion = 1;

const Strings kMarkNames = {"", "point", "comma"};
const Strings kPercentNames = {"", "fraction", "points", "sign dropped"};
const Strings kOrderNames = {"", "day first", "month first"};

template <typename Choice>
Choice choiceNamed(const Json& json, const char* key, const Strings& names)
{
    const auto found = std::ranges::find(names, json.value(key, ""));
    if (found == names.end())
        throw badInput(phrase("This version of Trainyard does not know the notation %1.", jsonText(json)));
    return static_cast<Choice>(found - names.begin());
}

} // namespace

bool Notation::isMissingWord(std::string_view text) const
{
    if (missing)
        return isOneOf(text, *missing);
    return !text.empty() && contains(std::string_view("nN<#\\"), text[0]) && isOneOf(text, kMissingWords);
}

bool Notation::isPlaceholder(std::string_view text)
{
    return isOneOf(text, kPlaceholders);
}

void Notation::setDateFormat(std::string format)
{
    dateFormat = std::move(format);
    const std::string codes = replaced(dateFormat, "%-", "%");
    const auto day = codes.find("%d");
    const auto month = codes.find("%m");
    if (day != std::string::npos && month != std::string::npos && lowered(codes).find("%y") > day)
        order = day < month ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

void Notation::setMissing(const Json& words)
{
    if (words.is_null())
        return;
    Strings lower;
    for (const auto& word : words)
        lower.push_back(lowered(plainText(word)));
    missing = std::move(lower);
}

Json Notation::toJson() const
{
    Json json = Json::object();
    const auto put = [&](const char* key, const std::string& text) {
        if (!text.empty())
            json[key] = text;
    };
    put("decimal", kMarkNames[static_cast<std::size_t>(decimal)]);
    put("percent", kPercentNames[static_cast<std::size_t>(percent)]);
    put("dates", kOrderNames[static_cast<std::size_t>(order)]);
    put("date_format", dateFormat);
    if (firstYear != 0)
        json["first_year"] = firstYear;
    if (missing)
        json["missing"] = *missing;
    return json;
}

Notation Notation::fromJson(const Json& json)
{
    if (!json.is_object())
        return {};
    Notation notation{choiceNamed<DecimalMark>(json, "decimal", kMarkNames),
                      choiceNamed<Percent>(json, "percent", kPercentNames),
                      choiceNamed<DateOrder>(json, "dates", kOrderNames), json.value("first_year", 0),
                      json.value("date_format", "")};
    notation.setMissing(member(json, "missing"));
    return notation;
}

std::string notationsText(const Notations& notations)
{
    Json columns = Json::object();
    for (const auto& [name, notation] : notations)
        columns[name] = notation.toJson();
    return jsonText({{"version", kNotationsVersion}, {"columns", columns}});
}

Notations parseNotations(std::string_view text)
{
    const Json json = parseJson(text, kNotationsKey);
    if (member(json, "version") != kNotationsVersion)
        throw badInput("The table was written by a newer version of Trainyard.");
    Notations notations;
    for (const auto& [name, notation] : member(json, "columns").items())
        notations[name] = Notation::fromJson(notation);
    return notations;
}

} // namespace trainyard
