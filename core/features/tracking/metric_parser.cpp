#include "features/tracking/metric_parser.h"

#include "base/json.h"
#include "base/text.h"

#define SIMDJSON_DEVELOPMENT_CHECKS 0
#include <simdjson.h>

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

namespace ondemand = simdjson::ondemand;

std::optional<double> numberIn(ondemand::value value)
{
    const ondemand::json_type type = value.type();
    if (type == ondemand::json_type::number)
        return value.get_double().value();
    if (type == ondemand::json_type::boolean)
        return value.get_bool().value() ? 1 : 0;
    const std::string_view text = type == ondemand::json_type::string ? value.get_string().value() : "";
    return contains(kNonFiniteWords, text) ? std::optional(decodeNumber(text)) : std::nullopt;
}

void addField(MetricLine& line, std::string_view name, std::optional<double> number)
{
    if (name == "step") {
        if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p53)
            throw badInput("Its step is not a whole number.");
        line.step = static_cast<std::int64_t>(*number);
    } else if (!number || name.empty() || name.size() > kMaxMetricNameBytes) {
        line.ignored.emplace_back(name);
    } else if (name == "_time") {
        line.time = std::isfinite(*number) ? number : std::nullopt;
    } else if (name == "_progress") {
        line.progress = std::isnan(*number) ? 0 : std::clamp(*number, 0.0, 1.0);
    } else {
        line.values.emplace_back(name, *number);
    }
}

} // namespace

MetricLine parseMetricLine(std::string_view line)
{
    thread_local ondemand::parser parser;
    thread_local std::string padded;
    const std::string json = quoteNonFiniteWords(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    padded.assign(json).append(simdjson::SIMDJSON_PADDING, ' ');
    try {
        ondemand::document document = parser.iterate(padded.data(), json.size(), padded.size());
        MetricLine parsed;
        for (ondemand::field field : document.get_object()) {
            const std::string_view name = field.unescaped_key();
            if (!field.value().is_null())
                addField(parsed, name, numberIn(field.value()));
        }
        if (document.current_location().error() == simdjson::SUCCESS)
            throw badInput("It has more after its JSON object.");
        return parsed;
    } catch (const simdjson::simdjson_error&) {
        throw badInput(line.starts_with('{') ? "It is not valid JSON." : "It is not a JSON object.");
    }
}

} // namespace trainyard
