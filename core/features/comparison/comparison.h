#pragma once

#include "store/storage.h"

// Comparisons are made by the model worker, and remembered under a digest of all that they depend on. None of
// this is for the main thread.
namespace trainyard {

constexpr double kUsualLevel = 0.95;

// A registered version, or a model that is not one yet.
struct ComparedModel {
    std::string reference;
    std::string model;              // its digest; empty when only predictions are known
    Strings evaluations;            // digests
    Json identity = Json::object(); // name and version, for the answer
};

ComparedModel comparedModelOf(Storage& storage, const ModelVersion& version);

// The table of its first evaluation whose rows can be scored again; empty if it has none.
std::string testTableOf(const Storage& storage, const ComparedModel& compared);

// The first model is the baseline. Without a `table`, they are compared on the rows that they were
// evaluated on, or not at all. `options` may have metric, level, group, margin, keep_trained and diagrams.
Json compareModels(Storage& storage, const std::vector<ComparedModel>& models, const std::string& table,
                   Json options);

enum class Remember : std::uint8_t { No, Yes, Anew };
// `view` is rows, slices, importance or latency.
Json comparisonView(const Storage& storage, const std::string& id, const std::string& view,
                    const Json& options, Remember remember);

} // namespace trainyard
