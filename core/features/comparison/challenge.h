#pragma once

#include "contract/comparison_details.h"
#include "scheduler/attempt.h"

namespace trainyard {

struct GateSlices {
    double margin = 0;
    std::size_t judged = 0;
    std::vector<api::ComparedSlice> failed;
};

// The content of verdict.json, which the registry's history also keeps. It is a stored format.
struct GateVerdict {
    int version = 1;
    std::string model;
    std::string alias;
    std::optional<std::string> candidate; // its digest
    std::optional<std::int64_t> baselineVersion;
    bool passed = true;
    std::string summary;
    Strings notes;
    double level = 0;
    // As the pipeline or the evaluation spells them, so that a margin of 0 does not become 0.0. A comparison
    // replaces `metric` and `rows`.
    Json margin;
    Json metric;
    Json rows;
    // The rest is known only after a comparison.
    std::optional<api::Verdict> verdict;
    std::optional<api::Number> delta;
    std::optional<api::ScoreInterval> interval;
    api::IfSet<api::Number> baselineValue;
    api::IfSet<api::Number> value;
    api::IfSet<std::string> table;
    api::IfSet<std::size_t> leftOut;
    api::IfSet<Strings> group;
    api::IfSet<std::optional<std::size_t>> groups;
    api::IfSet<std::size_t> resamples;
    api::IfSet<GateSlices> slices;
};

// Compares a gate's model with the version that has the alias in `beat`, checks the gate's requirements, and
// logs the findings. Not for the main thread.
GateVerdict challengeAlias(const AttemptContext& context, const Json& evaluation);

} // namespace trainyard
