#include "cli/comparison_options.h"

#include <cmath>

namespace trainyard {
namespace {

// These two turn a text that is no number into a value that the engine refuses, since its message gives the
// allowed range.
std::optional<double> numberForEngine(const std::string& text)
{
    return text.empty() ? std::nullopt : std::optional(parseNumber(text).value_or(std::nan("")));
}

std::optional<std::int64_t> countForEngine(const std::string& text)
{
    return text.empty() ? std::nullopt : std::optional(parseInteger(text).value_or(-1));
}

} // namespace

api::CompareVersions comparisonOptions(const Arguments& arguments, const Strings& versions)
{
    api::CompareVersions request{.versions = versions,
                                 .on = arguments.text("--on"),
                                 .metric = arguments.text("--metric"),
                                 .level = numberForEngine(arguments.text("--level")),
                                 .group = arguments.all("--group")};
    if (arguments.has("--keep-trained"))
        request.trained = api::TrainedRows::Keep;
    return request;
}

api::ListComparedRows comparedRowsOptions(const Arguments& arguments)
{
    api::ListComparedRows request{.actual = arguments.text("--actual"),
                                  .predicted = arguments.text("--predicted"),
                                  .threshold = numberForEngine(arguments.text("--threshold")),
                                  .offset = countForEngine(arguments.text("--offset")),
                                  .limit = countForEngine(arguments.text("--limit"))};
    if (const std::string slice = arguments.text("--slice"); !slice.empty()) {
        const auto colon = slice.rfind(':');
        if (colon == std::string::npos)
            throw badInput("Write --slice as COLUMN:INDEX, as `--show slices` lists it.");
        request.column = slice.substr(0, colon);
        request.slice = countForEngine(slice.substr(colon + 1));
    }
    return request;
}

} // namespace trainyard
