#include "pipeline/option_values.h"

#include "base/error.h"
#include "base/units.h"
#include "qt/tr.h"

#include <cmath>

namespace trainyard {
namespace {

using enum OptionKind;

std::string boundsText(const Option& option)
{
    if (option.least && option.most)
        return Tr::tr(" from %1 to %2", *option.least, *option.most);
    return option.least ? Tr::tr(" of at least %1", *option.least) : "";
}

class Converter {
public:
    explicit Converter(const Option& option) : m_option(option) {}

    Json convert(OptionKind kind, const YamlNode& node) const
    {
        switch (kind) {
        case Integer:
            return integer(node);
        case Number:
            return number(node);
        case Boolean:
            require(node.toJson().is_boolean(), node);
            return node.toJson();
        case Choice:
            return choice(node);
        case Duration:
            return duration(node);
        case Columns:
        case Texts:
            return list(Text, node);
        case Integers:
            return list(Integer, node);
        case ChoiceByColumn:
            return byColumn(node, [&](const YamlNode& value) { return choice(value); });
        case RangeByColumn:
            return byColumn(node, [&](const YamlNode& value) { return range(value); });
        case TextByColumn:
        case ExpressionByColumn:
            return byColumn(node, [&](const YamlNode& value) {
                require(!value.isNull(), value);
                return convert(Text, value);
            });
        case TextsByColumn:
            return byColumn(node, [&](const YamlNode& value) { return list(Text, value); });
        case NumberByClass:
            return byColumn(node, [&](const YamlNode& value) { return number(value); });
        case Data:
            return node.toJson();
        default:
            require(node.isScalar(), node);
            return node.text;
        }
    }

private:
    void require(bool fits, const YamlNode& node, const std::string& hint = {}) const
    {
        if (!fits)
            throw badInput(Tr::tr("`%1` must be %2, not %3.%4", m_option.name, expectation(m_option),
                                  describe(node), hint));
    }

    double number(const YamlNode& node) const
    {
        const Json value = node.toJson();
        require(value.is_number(), node,
                node.quoted && parseNumber(node.text) ? Tr::tr(" Remove the quotes.") : "");
        const double result = value;
        require(result >= m_option.least.value_or(result) && result <= m_option.most.value_or(result), node);
        return result;
    }

    Json integer(const YamlNode& node) const
    {
        const double value = number(node);
        if (Json exact = node.toJson(); exact.is_number_integer())
            return exact;
        require(value == std::floor(value) && std::abs(value) <= 0x1p53, node);
        return static_cast<std::int64_t>(value);
    }

    Json choice(const YamlNode& node) const
    {
        std::string word = lowered(node.text);
        const auto closest = closestName(word, m_option.choices);
        require(contains(m_option.choices, word), node,
                closest ? Tr::tr(" Did you mean '%1'?", *closest) : "");
        return word;
    }

    Json duration(const YamlNode& node) const
    {
        constexpr double kLongest = 1e9;
        const double seconds = parseDuration(node.text).value_or(0);
        require(seconds > 0 && seconds < kLongest, node);
        return seconds;
    }

    Json list(OptionKind itemKind, const YamlNode& node) const
    {
        Json values = Json::array();
        for (const auto& item : node.isList() ? node.items : std::vector{node})
            values.push_back(convert(itemKind, item));
        return values;
    }

    Json range(const YamlNode& node) const
    {
        Json bounds = Json::array();
        require(node.items.size() == 2, node);
        for (const auto& bound : node.items)
            bounds.push_back(bound.isNull() ? Json() : Json(number(bound)));
        return bounds;
    }

    Json byColumn(const YamlNode& node, const std::function<Json(const YamlNode&)>& convertValue) const
    {
        Json values = Json::object();
        require(node.isMap(), node);
        for (const auto& entry : node.entries)
            values[entry.key.text] = convertValue(entry.value);
        return values;
    }

    const Option& m_option;
};

} // namespace

Json optionValue(const Option& option, const YamlNode& node)
{
    return Converter(option).convert(option.kind, node);
}

std::string expectation(const Option& option)
{
    switch (option.kind) {
    case Text:
        return Tr::tr("text");
    case Integer:
        return Tr::tr("a whole number") + boundsText(option);
    case Number:
        return Tr::tr("a number") + boundsText(option);
    case Boolean:
        return Tr::tr("true or false");
    case Choice:
        return option.choices.size() == 1 ? option.choices[0] : Tr::tr("one of %1", join(option.choices));
    case Duration:
        return Tr::tr("a duration such as 30s or 10m");
    case Path:
        return Tr::tr("a path");
    case Sql:
        return Tr::tr("SQL text");
    case Expression:
        return Tr::tr("an SQL expression");
    case ExpressionByColumn:
        return Tr::tr("a map from column to an SQL expression");
    case TextByColumn:
        return Tr::tr("a map from column to text");
    case Column:
        return Tr::tr("a column name");
    case Columns:
        return Tr::tr("a list of column names");
    case Texts:
        return Tr::tr("a list of text values");
    case Integers:
        return Tr::tr("a list of whole numbers") + boundsText(option);
    case ChoiceByColumn:
        return Tr::tr("a map from column to one of %1", join(option.choices));
    case RangeByColumn:
        return Tr::tr("a map from column to a pair of numbers");
    case TextsByColumn:
        return Tr::tr("a map from column to a list of values");
    case Data:
        return Tr::tr("any value");
    case NumberByClass:
        return Tr::tr("a map from class to a number") + boundsText(option);
    }
    return {};
}

std::string describe(const YamlNode& node)
{
    if (node.isScalar())
        return node.isNull() ? Tr::tr("empty") : phrase("'%1'", shortened(node.text));
    return node.isList() ? Tr::tr("a list") : Tr::tr("a map");
}

} // namespace trainyard
