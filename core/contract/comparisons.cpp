#include "contract/comparisons.h"

#include <array>

namespace trainyard::api {
namespace {

class ComparisonOutcomeCodec : public Codec {
public:
    Json encode(const void* value) const override
    {
        return std::visit([](const auto& outcome) { return api::encode(outcome); },
                          *static_cast<const ComparisonOutcome*>(value));
    }

    void decode(const Json& json, void* value, std::string_view /*field*/) const override
    {
        auto& outcome = *static_cast<ComparisonOutcome*>(value);
        if (member(json, "same_rows") == true)
            outcome = api::decode<Comparison>(json);
        else
            outcome = api::decode<DifferentRows>(json);
    }

    Json schema(Schemas& schemas) const override
    {
        return {{"oneOf", Json::array({codecOf<Comparison>().schema(schemas),
                                       codecOf<DifferentRows>().schema(schemas)})}};
    }
};

} // namespace

template <>
const Codec& codecOf<ComparisonOutcome>()
{
    static const auto* const codec = new ComparisonOutcomeCodec;
    return *codec;
}

std::span<const std::string_view> enumNames(Verdict /*verdict*/)
{
    static constexpr auto kNames = std::to_array<std::string_view>({"better", "worse", "inconclusive"});
    return kNames;
}

std::span<const std::string_view> enumNames(ComparedTask /*task*/)
{
    static constexpr auto kNames =
        std::to_array<std::string_view>({"binary", "multiclass", "regression", "language"});
    return kNames;
}

std::span<const std::string_view> enumNames(TrainedRows /*rows*/)
{
    static constexpr auto kNames = std::to_array<std::string_view>({"keep"});
    return kNames;
}

std::string verdictName(Verdict verdict)
{
    return std::string(enumNames(verdict)[static_cast<std::size_t>(verdict)]);
}

} // namespace trainyard::api
