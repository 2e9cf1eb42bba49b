#pragma once

#include "pipeline/tuning/search_space.h"

namespace trainyard {

constexpr int kMaxTrials = 1000;
constexpr std::size_t kMaxDimensions = 64;

// Which of a trial's reports is its result. Kept means the report for the weights that a built-in step keeps.
enum class Measurement : std::uint8_t { Last, Best, Kept };
enum class SearchKind : std::uint8_t { Tpe, Random, Grid };

NLOHMANN_JSON_SERIALIZE_ENUM(Measurement, {{Measurement::Last, "last"},
                                           {Measurement::Best, "best"},
                                           {Measurement::Kept, "kept"}})
NLOHMANN_JSON_SERIALIZE_ENUM(SearchKind, {{SearchKind::Tpe, "tpe"},
                                          {SearchKind::Random, "random"},
                                          {SearchKind::Grid, "grid"}})

// A step's `tune`, with its defaults filled in.
struct Tuning {
    std::string metric;
    bool maximise = false;
    Measurement measurement = Measurement::Last;
    SearchKind search = SearchKind::Tpe;
    int trials = 0;
    int parallel = 1;
    int maxFailed = 0;
    bool stopsEarly = false;
    int warmup = 0; // 0 derives it from the finished trials
    std::int64_t seed = 0;
    SearchSpace space;

    // Converts a metric value to a loss, or back, because the searches only minimise.
    double lossOf(double value) const { return maximise ? -value : value; }

    Json toJson() const;
    static Tuning fromJson(const Json& stored);
    // Returns the settings that determine a study's trials and their results. The trial count is left out, so
    // that a longer study can continue a shorter one.
    Json identity() const;
};

} // namespace trainyard
