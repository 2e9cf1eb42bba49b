#include "workers/runtimes/ensembles/input_map.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace trainyard {
namespace {

void fillCalendar(float days, float* inputs)
{
    constexpr float kFarthestDay = 1e7;
    std::fill_n(inputs, kCalendarInputs, 0);
    if (!(std::abs(days) < kFarthestDay))
        return;
    const std::chrono::sys_days day{std::chrono::days(static_cast<int>(std::floor(days)))};
    const std::chrono::year_month_day date(day);
    inputs[0] = static_cast<float>(std::chrono::weekday(day).iso_encoding()) / 2 - 2;
    inputs[1] = static_cast<float>(static_cast<unsigned>(date.day())) / 8 - 2;
    inputs[2] = static_cast<float>(static_cast<unsigned>(date.month())) / 3 - 2;
    inputs[3] = (days - std::floor(days)) * 4;
}

void fillInput(const Input& input, float value, float* inputs)
{
    const std::vector<float>& values = input.values;
    const bool isMissing = std::isnan(value);
    switch (input.kind) {
    case Input::Kind::Plain:
        *inputs = value;
        break;
    case Input::Kind::Scaled: {
        const float scaled = isMissing ? 0 : std::clamp((value - values[0]) * values[1], -1e6F, 1e6F);
        *inputs = scaled / std::sqrt(1 + scaled * scaled / 9);
        break;
    }
    case Input::Kind::Missing:
        *inputs = isMissing ? 1 : 0;
        break;
    case Input::Kind::Ramps:
        for (std::size_t ramp = 0; ramp < input.width; ++ramp)
            inputs[ramp] =
                isMissing ? 0
                          : std::clamp(2 * (value - values[ramp]) / (values[ramp + 1] - values[ramp]) - 1,
                                       -1.0F, 1.0F);
        break;
    case Input::Kind::OneHot:
        std::fill_n(inputs, input.width, 0);
        if (value >= 0 && value < static_cast<float>(input.width))
            inputs[static_cast<std::size_t>(value)] = 1;
        break;
    case Input::Kind::Lookup: {
        const std::size_t rows = values.size() / input.width;
        const std::size_t row = isMissing ? 0
                                : value >= 0 && value + 2 < static_cast<float>(rows)
                                    ? static_cast<std::size_t>(value) + 2
                                    : 1;
        std::copy_n(&values[row * input.width], input.width, inputs);
        break;
    }
    case Input::Kind::Calendar:
        fillCalendar(value, inputs);
        break;
    }
}

bool hasItsValues(const Input& input)
{
    switch (input.kind) {
    case Input::Kind::Scaled:
        return input.width == 1 && input.values.size() == 2;
    case Input::Kind::Ramps:
        return input.values.size() == input.width + 1;
    case Input::Kind::OneHot:
        return true;
    case Input::Kind::Lookup:
        return input.values.size() >= 2 * input.width;
    case Input::Kind::Calendar:
        return input.width == kCalendarInputs;
    default:
        return input.width == 1;
    }
}

} // namespace

std::size_t widthOf(const InputMap& map)
{
    std::size_t width = 0;
    for (const auto& input : map)
        width += input.width;
    return width;
}

bool isSound(const InputMap& map, std::size_t features)
{
    constexpr std::size_t kWidest = 10'000;
    return !map.empty() && std::ranges::all_of(map, [&](const Input& input) {
        return input.feature < features && input.width > 0 && input.width <= kWidest && hasItsValues(input);
    });
}

void fillInputs(const InputMap& map, const float* row, float* inputs)
{
    for (const auto& input : map) {
        fillInput(input, row[input.feature], inputs);
        inputs += input.width;
    }
}

} // namespace trainyard
