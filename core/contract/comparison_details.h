#pragma once

#include "contract/comparisons.h"

namespace trainyard::api {

struct ComparedRow {
    std::int64_t row = 0;
    Json actual;                   // a class or a number
    std::vector<Json> predictions; // by version
    // By version: of the positive class or, among more than two, of the actual one.
    IfAny<std::vector<Number>> probabilities;
    IfAny<std::vector<Number>> losses;              // by version, for language models
    std::vector<std::optional<std::string>> values; // by column
    IfSet<std::string> image;                       // a PGM or PPM file in Base64
};

struct ComparedRows {
    std::size_t total = 0;
    std::size_t offset = 0;
    Strings columns;
    std::vector<ComparedRow> rows;
};

struct ComparedSlice {
    std::string column;
    std::int64_t index = 0;
    std::string label;
    std::size_t rows = 0;
    Number baseline; // for a version on its own: its value on all rows
    Number value;
    Number delta;
    ScoreInterval interval;
    Verdict verdict = Verdict::Inconclusive;
    bool judged = false; // it has enough rows for an interval
    std::size_t fixed = 0;
    std::size_t broken = 0;
    IfSet<bool> beyondMargin; // for a gate
};

struct ComparedSlices {
    std::string metric;
    bool higherIsBetter = false;
    double level = 0;
    std::size_t judged = 0;
    std::vector<ComparedSlice> slices;
};

struct VersionImportance {
    std::string reference;
    IfSet<std::string> unavailable; // why the version cannot be run
    // By feature, with NaN for a column that the version does not read.
    IfAny<std::vector<Number>> mean;
    IfAny<std::vector<Number>> deviation;
};

struct ComparedImportance {
    std::string metric;
    std::size_t rows = 0;
    std::size_t repeats = 0;
    Strings features;
    std::vector<VersionImportance> versions;
};

struct VersionLatency {
    std::string reference;
    std::uint64_t size = 0;
    IfSet<std::string> unavailable; // why the version cannot be run
    IfSet<double> rowSeconds;       // the median for one row
    IfSet<double> rowSecondsP95;
    IfSet<double> rowsPerSecond;
};

struct ComparedLatency {
    std::vector<VersionLatency> versions;
};

struct Contribution {
    std::string feature;
    std::optional<std::string> value; // in the explained row
    Number amount;
    Number error; // the standard error that the sampling leaves
};

// The amounts add up to `prediction` minus `mean`.
struct RowExplanation {
    IfSet<std::string> label; // the class whose probability is explained
    Number prediction;
    Number mean;
    std::size_t rows = 0;                    // that the mean is taken over
    std::vector<Contribution> contributions; // the largest first
};

struct VersionExplanation {
    std::string reference;
    IfSet<std::string> unavailable; // why the version cannot be run
    IfSet<RowExplanation> explanation;
};

struct ComparedExplanations {
    std::int64_t row = 0;
    std::vector<VersionExplanation> versions;
};

enum class ShownRows : std::uint8_t { All, Fixed, Broken, Wrong };

std::span<const std::string_view> enumNames(ShownRows rows);

// The filters combine.
struct ListComparedRows {
    std::string id;
    Whole<0> version; // a place in the comparison's versions. Default: 1, or 0 if there is no other
    ShownRows show = ShownRows::All;
    // A cell of that version's confusion matrix.
    std::string actual;
    std::string predicted;
    IfSet<double> threshold;
    std::string column;
    Whole<0> slice; // its index in that column
    Whole<0> offset;
    Whole<0, 1000> limit; // default: 100
};

struct ListComparedSlices {
    std::string id;
    Whole<0> version;
    Strings columns; // empty for all
    std::string metric;
};

struct MeasureCompared {
    std::string id;
    std::string metric;
    Whole<0, 1> again; // 1 replaces the remembered answer
};

struct ExplainComparedRow {
    std::string id;
    Whole<0, INT64_MAX> row; // as the comparison's rows are numbered
};

inline constexpr Route<ListComparedRows, ComparedRows> listComparedRows{
    Method::Get, "/comparisons/:id/rows", Role::Viewer, "A page of a comparison's rows"};
inline constexpr Route<ListComparedSlices, ComparedSlices> listComparedSlices{
    Method::Get, "/comparisons/:id/slices", Role::Viewer,
    "A comparison by slice, the worst regression first"};
inline constexpr Route<MeasureCompared, ComparedImportance> getComparedImportance{
    Method::Get, "/comparisons/:id/importance", Role::Viewer,
    "The compared versions' permutation importance"};
inline constexpr Route<ExplainComparedRow, ComparedExplanations> explainComparedRow{
    Method::Get, "/comparisons/:id/explanation", Role::Viewer,
    "What each column adds to one row's prediction"};
inline constexpr Route<MeasureCompared, ComparedLatency> getComparedLatency{
    Method::Get, "/comparisons/:id/latency", Role::Viewer, "The compared versions' size and latency"};

} // namespace trainyard::api
