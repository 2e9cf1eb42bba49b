#pragma once

#include "contract/comparison_details.h"
#include "store/storage.h"

// Comparisons are made by the model worker, and remembered under a digest of all that they depend on. Do not
// call these functions on the main thread.
namespace trainyard {

constexpr double kUsualLevel = 0.95;

// A registered version, or a model that is not one yet.
struct ComparedModel {
    std::string reference;
    std::string model;   // its digest; empty when only predictions are known
    Strings evaluations; // digests
    // These two stay empty unless it is registered.
    std::string name;
    std::int64_t version = 0;
    bool isBase = false;    // it was pretrained elsewhere
    bool mayRunCode = true; // whoever asks has the right to run steps
};

ComparedModel comparedModelOf(Storage& storage, const ModelVersion& version);

// The pretrained model that a language model was fine-tuned from.
ComparedModel baseModelOf(Storage& storage, const std::string& model, const std::string& reference);

// The table of its first evaluation whose rows can be scored again; empty if it has none.
std::string testTableOf(const Storage& storage, const ComparedModel& compared);

// The first model is the baseline. Without a `table`, they are compared on the rows that they were evaluated
// on, and the outcome is DifferentRows if those differ. `options` go to the worker, and may have metric,
// level, group, margin, keep_trained and diagrams.
api::ComparisonOutcome compareModels(Storage& storage, const std::vector<ComparedModel>& models,
                                     std::string table, Json options);

// The details of a remembered comparison.
api::ComparedRows comparedRows(const Storage& storage, const api::ListComparedRows& request);
// With a `margin`, each slice says whether it is worse by more than that.
api::ComparedSlices comparedSlices(const Storage& storage, const api::ListComparedSlices& request,
                                   std::optional<double> margin);
api::ComparedImportance comparedImportance(const Storage& storage, const api::MeasureCompared& request,
                                           bool mayRunCode);
api::ComparedExplanations comparedExplanations(const Storage& storage, const std::string& id,
                                               std::int64_t row, bool mayRunCode);
api::ComparedLatency comparedLatency(const Storage& storage, const api::MeasureCompared& request,
                                     bool mayRunCode);

} // namespace trainyard
