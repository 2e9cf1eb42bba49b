#include "pipeline/tuning/search_space.h"

#include "pipeline/yaml_writer.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

using enum DimensionKind;

// A range's ends on its scale. A whole number owns what rounds to it, so the ends are as likely as the rest.
std::pair<double, double> scaledEnds(const Dimension& range)
{
    const double margin = range.kind == Integer ? 0.5 : 0;
    const double low = range.least - margin;
    const double high = range.most + margin;
    return range.logarithmic ? std::pair(std::log(low), std::log(high)) : std::pair(low, high);
}

// A double keeps five digits beyond those that its range's ends share, so that people can read and retype it.
Json settled(const Dimension& range, double value)
{
    if (range.kind == Integer)
        return static_cast<std::int64_t>(std::clamp(std::round(value), range.least, range.most));
    const double size = std::max(std::abs(range.least), std::abs(range.most));
    const int shared = static_cast<int>(std::max(0.0, std::log10(size / (range.most - range.least))));
    const double rounded = parseNumber(roundedText(value, std::min(17, 5 + shared))).value_or(value);
    return std::clamp(rounded, range.least, range.most) + 0.0;
}

} // namespace

const Strings& dimensionKindNames()
{
    static const Strings names = {"double", "integer", "discrete", "categorical"};
    return names;
}

double Dimension::count() const
{
    if (kind == Double)
        return HUGE_VAL;
    return kind == Integer ? most - least + 1 : static_cast<double>(values.size());
}

Json Dimension::valueAt(double position) const
{
    if (values.is_array())
        return values.at(static_cast<std::size_t>(std::clamp(position * count(), 0.0, count() - 1)));
    const auto [low, high] = scaledEnds(*this);
    const double scaled = std::lerp(low, high, position);
    return settled(*this, logarithmic ? std::exp(scaled) : scaled);
}

double Dimension::positionOf(const Json& value) const
{
    if (values.is_array())
        return (static_cast<double>(std::find(values.begin(), values.end(), value) - values.begin()) + 0.5) /
               count();
    const auto [low, high] = scaledEnds(*this);
    const double number = value;
    return ((logarithmic ? std::log(number) : number) - low) / (high - low);
}

Json Dimension::spacedValues(int number) const
{
    Json spaced = Json::array();
    for (int index = 0; index < number; ++index) {
        const double share = static_cast<double>(index) / (number - 1);
        const Json value =
            settled(*this, logarithmic ? std::exp(std::lerp(std::log(least), std::log(most), share))
                                       : std::lerp(least, most, share));
        if (spaced.empty() || spaced.back() != value)
            spaced.push_back(value);
    }
    return spaced;
}

Json Dimension::toJson() const
{
    Json stored = {{"name", name}, {"type", dimensionKindNames().at(static_cast<std::size_t>(kind))}};
    if (kind != Categorical)
        stored["scale"] = logarithmic ? "log" : "linear";
    if (values.is_array())
        stored["values"] = values;
    else
        stored.update({{"min", least}, {"max", most}});
    return stored;
}

Dimension Dimension::fromJson(const Json& stored)
{
    const Strings& names = dimensionKindNames();
    return {
        stored.at("name"),
        static_cast<DimensionKind>(std::ranges::find(names, plainText(stored.at("type"))) - names.begin()),
        stored.value("min", 0.0),
        stored.value("max", 0.0),
        member(stored, "scale") == "log",
        member(stored, "values")};
}

double SearchSpace::count() const
{
    double product = 1;
    for (const auto& dimension : dimensions)
        product *= dimension.count();
    return product;
}

Json SearchSpace::combination(std::uint64_t number) const
{
    Json values = Json::object();
    for (auto dimension = dimensions.rbegin(); dimension != dimensions.rend(); ++dimension) {
        const auto size = static_cast<std::uint64_t>(dimension->count());
        const std::uint64_t index = number % size;
        number /= size;
        values[dimension->name] =
            dimension->kind == Integer
                ? Json(static_cast<std::int64_t>(dimension->least) + static_cast<std::int64_t>(index))
                : dimension->values.at(index);
    }
    return values;
}

Json SearchSpace::valuesAt(const std::vector<double>& positions) const
{
    Json values = Json::object();
    for (std::size_t i = 0; i < dimensions.size(); ++i)
        values[dimensions[i].name] = dimensions[i].valueAt(positions[i]);
    return values;
}

std::vector<double> SearchSpace::positionsOf(const Json& values) const
{
    std::vector<double> positions;
    positions.reserve(dimensions.size());
    for (const auto& dimension : dimensions)
        positions.push_back(dimension.positionOf(values.at(dimension.name)));
    return positions;
}

std::string valuesYaml(const Json& values)
{
    Strings lines;
    for (const auto& [name, value] : values.items())
        lines.push_back(phrase("%1: %2", flowYaml(yamlText(name)), flowYaml(yamlFrom(value))));
    return join(lines, "\n");
}

} // namespace trainyard
