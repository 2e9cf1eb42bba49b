#pragma once

#include "contract/route.h"

namespace trainyard::api {

// Chance is another result from the same inputs.
enum class ChangeKind : std::uint8_t { Data, Code, Parameter, Wiring, Environment, Chance };
// Affected means that only the step's inputs differ.
enum class DifferenceState : std::uint8_t { Same, Changed, Affected, Added, Removed };
enum class LinkSides : std::uint8_t { Both, Baseline, Candidate };

std::span<const std::string_view> enumNames(ChangeKind kind);
std::span<const std::string_view> enumNames(DifferenceState state);
std::span<const std::string_view> enumNames(LinkSides sides);

struct StepChange {
    ChangeKind kind = ChangeKind::Parameter;
    std::string name;
    // Null where a side has none.
    Json before;
    Json after;
    // For a changed text. Each begins with "- ", "+ " or two spaces, or is "…" for lines that are left out.
    IfSet<Strings> lines;
};

struct StepDifference {
    std::string id; // its name in the links
    std::string step;
    std::string uses;
    // The baseline's, where they differ.
    IfSet<std::string> baselineStep;
    IfSet<std::string> baselineUses;
    DifferenceState state = DifferenceState::Same;
    bool shapesModel = false; // it made the model, or fed the step that did
    std::vector<StepChange> changes;
};

struct DifferenceLink {
    std::string from;
    std::string to;
    LinkSides in = LinkSides::Both;
};

// The step that made a model.
struct ModelTraining {
    std::string run;
    std::string step;
    std::string uses;
    Strings metrics; // their names
};

struct DifferenceSide {
    std::string reference;
    std::optional<ModelTraining> training;
};

// Two versions' pipelines as one graph. It has no steps if either version has no pipeline.
struct ModelDifference {
    std::string summary;
    std::vector<StepDifference> steps; // in the order of dependency
    std::vector<DifferenceLink> links;
    DifferenceSide baseline;
    DifferenceSide candidate;
};

struct CodeFileChange {
    Inline<StepChange> change;
    Strings steps; // those whose code has this change
};

struct RunDifference {
    std::string baseline;
    std::string run;
    std::size_t files = 0; // how many were compared
    std::vector<CodeFileChange> changes;
};

struct DiffModels {
    std::string model;
    std::string baseline;
};

struct DiffRuns {
    std::string run;
    std::string baseline;
};

inline constexpr Route<DiffModels, ModelDifference> getModelDifference{
    Method::Get, "/models/:model/difference", Role::Viewer,
    "How the data, code and parameters behind two versions differ"};
inline constexpr Route<DiffRuns, RunDifference> getRunDifference{
    Method::Get, "/runs/:run/difference", Role::Viewer, "How the code of two runs differs"};

} // namespace trainyard::api
