#pragma once

#include "scheduler/services.h"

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

ComparedModel comparedModelOf(Services& services, const ModelVersion& version);
// Whether a built-in step made it, so that the model worker can predict with it.
bool isRunnable(const Services& services, const std::string& model);
// The table of its first evaluation whose rows can be scored again; empty if it has none.
std::string testTableOf(const Services& services, const ComparedModel& compared);

// The first model is the baseline. Without a `table`, they are compared on the rows that they were
// evaluated on, or not at all. `options` may have metric, level, group, margin, keep_trained and diagrams.
Json compareModels(Services& services, const std::vector<ComparedModel>& models, const std::string& table,
                   Json options);

enum class Remember : std::uint8_t { No, Yes, Anew };
// `view` is rows, slices, importance or latency.
Json comparisonView(const Services& services, const std::string& id, const std::string& view,
                    const Json& options, Remember remember);

} // namespace trainyard
