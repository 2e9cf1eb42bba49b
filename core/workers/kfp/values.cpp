#include "workers/kfp/values.h"

#include "base/error.h"
#include "base/text.h"
#include "containers/kfp_conventions.h"

#include <cmath>

namespace trainyard::kfp {
namespace {

Json finalStatus(const Json& value)
{
    const Json& outcome = value.at(kOutcomeMember);
    const std::string state = plainText(member(outcome, "state"));
    const bool succeeded = state == "succeeded" || state == "cached";
    Json status = {{"state", succeeded              ? "SUCCEEDED"
                             : state == "cancelled" ? "CANCELLED"
                             : state == "skipped"   ? "NOT_TRIGGERED"
                                                    : "FAILED"},
                   {"pipelineTaskName", member(value, "task")},
                   {"pipelineJobResourceName", member(value, "run")},
                   {"error", Json::object()}};
    // The codes are google.rpc's CANCELLED and FAILED_PRECONDITION.
    if (!succeeded && state != "skipped")
        status["error"] = {{"code", state == "cancelled" ? 1 : 9}, {"message", member(outcome, "reason")}};
    return status;
}

// Empty when the value is not of that type.
std::optional<Json> converted(const Json& value, const std::string& type)
{
    const double number = value.is_number() ? value.get<double>() : NAN;
    if (type == "NUMBER_INTEGER" && value.is_number_float() && number == std::floor(number) &&
        std::abs(number) < 0x1p63)
        return Json(static_cast<std::int64_t>(number));
    if (type == "NUMBER_DOUBLE" && value.is_number())
        return Json(number);
    const bool fits = type == "NUMBER_INTEGER" ? value.is_number_integer()
                      : type == "NUMBER_DOUBLE"
                          ? value.is_string() && contains(kNonFiniteWords, plainText(value))
                      : type == "BOOLEAN" ? value.is_boolean()
                                          : value.is_structured();
    return fits ? std::optional<Json>(std::in_place, value) : std::nullopt;
}

} // namespace

Json parsePythonJson(std::string_view text, std::string_view what)
{
    return parseJson(quoteNonFiniteWords(text), what);
}

Json typedValue(const Json& value, const std::string& type, const std::string& what)
{
    static const std::map<std::string, std::string> expected = {
        {"NUMBER_INTEGER", "a whole number of at most 64 bits"},
        {"NUMBER_DOUBLE", "a number"},
        {"BOOLEAN", "true or false"},
        {"LIST", "a list"},
        {"STRUCT", "a map"}};
    if (value.contains(kOutcomeMember))
        return finalStatus(value);
    if (type == "STRING" && !value.is_null())
        return argumentText(value);
    if (value.is_null() || !expected.contains(type))
        return value;

    Json read = value;
    if (value.is_string()) {
        const std::string text(trimmed(plainText(value)));
        // Python's str() writes True, nan and inf.
        const auto number = parseNumber(text);
        const std::string json = type == "BOOLEAN" ? lowered(text) : quoteNonFiniteWords(text);
        read = Json::accept(json) ? parseJson(json, what) : number ? encodeNumber(*number) : value;
    }
    if (auto result = converted(read, type))
        return *result;
    throw badInput(
        phrase("%1 must be %2, not '%3'.", what, expected.at(type), shortened(trimmed(argumentText(value)))));
}

std::string argumentText(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : jsonText(value);
}

} // namespace trainyard::kfp
