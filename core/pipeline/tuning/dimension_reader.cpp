#include "pipeline/tuning/dimension_reader.h"

#include "base/error.h"
#include "pipeline/option_values.h"
#include "pipeline/tuning/tune_options.h"
#include "pipeline/tuning/tuning.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"

#include <algorithm>
#include <cctype>

namespace trainyard {
namespace {

using enum DimensionKind;

// Whole numbers up to here are exact as doubles, and no range's width overflows.
constexpr double kLargestEnd = 1e15;

void checkName(const std::string& name, const StepType& type)
{
    if (type.runner == Runner::Command) {
        const auto fits = [](unsigned char c) {
            return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
        };
        if (name.empty() || name[0] == '-' || !std::ranges::all_of(name, fits))
            throw badInput(Tr::tr("'%1' cannot be the name of a flag. Use letters, digits, '_', '-' and '.', "
                                  "without the leading dashes.",
                                  shortened(name)));
    } else if (!type.option(name)) {
        throw badInput(Tr::tr("%1 has no parameter '%2'.", type.name, shortened(name)) +
                       suggestion(name, tunableNames(type)));
    } else if (!contains(tunableNames(type), name)) {
        throw badInput(
            Tr::tr("`%1` cannot be tuned: all trials must solve one problem, from the same files.", name));
    }
}

std::string wordOf(const char* key, const YamlNode& node, Strings choices)
{
    return optionValue({.name = key, .kind = OptionKind::Choice, .choices = std::move(choices)}, node);
}

class DimensionReader {
public:
    DimensionReader(const std::string& name, const YamlNode& written, const Option* option)
        : m_written(written.isList() ? yamlMap({{"values", written}}) : written), m_option(option)
    {
        m_dimension.name = name;
    }

    Dimension read()
    {
        if (m_written.entries.empty())
            throw badInput(
                Tr::tr("`%1` needs a range, as in {min: 1, max: 9}, or a list of values.", m_dimension.name));
        const Strings& kinds = dimensionKindNames();
        m_dimension.kind =
            m_written["type"].isNull()
                ? impliedKind(m_written, m_option)
                : static_cast<DimensionKind>(
                      std::ranges::find(kinds, wordOf("type", m_written["type"], kinds)) - kinds.begin());
        checkKeys();
        m_dimension.logarithmic =
            !m_written["scale"].isNull() && wordOf("scale", m_written["scale"], {"linear", "log"}) == "log";
        if (isRange())
            readRange();
        else
            readValues();
        return std::move(m_dimension);
    }

private:
    bool isRange() const { return m_dimension.kind == Double || m_dimension.kind == Integer; }

    void checkKeys() const
    {
        const Strings known = isRange() ? Strings{"type", "min", "max", "scale", "points"}
                              : m_dimension.kind == Discrete ? Strings{"type", "values", "scale"}
                                                             : Strings{"type", "values"};
        for (const auto& entry : m_written.entries) {
            if (!contains(known, entry.key.text))
                throw badInput(Tr::tr("`%1` is of the type %2, which has no '%3'.", m_dimension.name,
                                      dimensionKindNames().at(static_cast<std::size_t>(m_dimension.kind)),
                                      shortened(entry.key.text)) +
                               suggestion(entry.key.text, known));
        }
    }

    double readEnd(const char* key) const
    {
        const YamlNode& node = m_written[key];
        if (node.isNull())
            throw badInput(Tr::tr("`%1` needs `min` and `max`, or `values`.", m_dimension.name));
        const OptionKind kind = m_dimension.kind == Integer ? OptionKind::Integer : OptionKind::Number;
        if (m_option)
            optionValue(*m_option, node);
        const double end = optionValue({key, kind}, node);
        if (std::abs(end) > kLargestEnd)
            throw badInput(Tr::tr("`%1` must lie between -1e15 and 1e15.", key));
        return end;
    }

    void readRange()
    {
        Dimension& range = m_dimension;
        if (m_option && m_option->kind != OptionKind::Number &&
            (impliedKind({}, m_option) != Integer || range.kind != Integer))
            throw badInput(Tr::tr("`%1` is %2, so it cannot take this range. Give it `values`.", range.name,
                                  expectation(*m_option)));
        range.least = readEnd("min");
        range.most = readEnd("max");
        if (range.least >= range.most)
            throw badInput(Tr::tr("The `min` of `%1` must be less than its `max`.", range.name));
        if (range.logarithmic && range.least <= 0)
            throw badInput(Tr::tr("On a log scale, the `min` of `%1` must be more than 0.", range.name));
        if (const YamlNode& points = m_written["points"]; !points.isNull()) {
            const Json values = range.spacedValues(
                optionValue({"points", OptionKind::Integer, {}, {}, false, 2, kMaxTrials}, points));
            range = {
                .name = range.name, .kind = Discrete, .logarithmic = range.logarithmic, .values = values};
        }
    }

    Json valueOf(const YamlNode& item) const
    {
        if (m_dimension.kind == Discrete)
            optionValue({"values", OptionKind::Number}, item);
        if (item.isNull())
            throw badInput(Tr::tr("One of the values of `%1` is empty.", m_dimension.name));
        if (m_option) {
            const Json value = optionValue(*m_option, item);
            return m_dimension.kind == Discrete ? item.toJson() : value;
        }
        // A category reaches the program as it was written: 3.10 must not become 3.1.
        const Json value = item.toJson();
        return m_dimension.kind == Categorical && item.isScalar() && plainText(value) != item.text
                   ? Json(item.text)
                   : value;
    }

    void readValues()
    {
        const auto& items = m_written["values"].items;
        if (items.empty() || items.size() > kMaxTrials)
            throw badInput(Tr::tr("`%1` needs a list of 1 to %2 `values`.", m_dimension.name, kMaxTrials));
        Json& values = m_dimension.values;
        for (const auto& item : items) {
            const Json value = valueOf(item);
            if (std::find(values.begin(), values.end(), value) != values.end())
                throw badInput(
                    Tr::tr("`%1` has the value %2 twice.", m_dimension.name, shortened(plainText(value))));
            values.push_back(value);
        }
        if (m_dimension.kind == Discrete)
            std::ranges::sort(values.get_ref<Json::array_t&>(), {},
                              [](const Json& value) { return value.get<double>(); });
    }

    YamlNode m_written;
    const Option* m_option; // null for a command
    Dimension m_dimension;
};

} // namespace

Dimension readDimension(const std::string& name, const YamlNode& written, const StepType& type)
{
    checkName(name, type);
    return DimensionReader(name, written, type.runner == Runner::Command ? nullptr : type.option(name))
        .read();
}

} // namespace trainyard
