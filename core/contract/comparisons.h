#pragma once

#include "contract/route.h"

#include <variant>

namespace trainyard::api {

enum class Verdict : std::uint8_t { Better, Worse, Inconclusive };
enum class ComparedTask : std::uint8_t { Binary, Multiclass, Regression, Language };

std::span<const std::string_view> enumNames(Verdict verdict);
std::span<const std::string_view> enumNames(ComparedTask task);
std::string verdictName(Verdict verdict);

// Low and high. Both are NaN when there are too few rows to tell.
using ScoreInterval = std::tuple<Number, Number>;

struct ComparedScore {
    Number value;
    ScoreInterval interval;
    // The baseline has none of these. A delta is this version's value minus the baseline's.
    IfSet<Number> delta;
    IfSet<ScoreInterval> deltaInterval;
    IfSet<Verdict> verdict;
};

struct ClassCurve {
    Gapped x;
    Gapped y;
    IfSet<std::vector<std::int64_t>> rows; // in each bin of a calibration curve
};

// One class against all others.
struct ClassCurves {
    ClassCurve roc;
    ClassCurve pr;
    ClassCurve calibration;
};

// Parallel lists. A row counts as positive when its probability is above the threshold.
struct ThresholdCounts {
    std::vector<double> threshold;
    std::vector<std::int64_t> tp;
    std::vector<std::int64_t> fp;
    std::vector<std::int64_t> fn;
    std::vector<std::int64_t> tn;
};

struct ResidualHistogram {
    std::vector<double> edges;
    std::vector<std::int64_t> rows;
};

struct Residuals {
    // A sample of the rows.
    std::vector<std::int64_t> row;
    std::vector<double> actual;
    std::vector<Number> predicted;
    ResidualHistogram histogram; // of actual minus predicted, over all rows
};

// Counts by actual class, and then by predicted class.
using ConfusionCounts = std::vector<std::vector<std::int64_t>>;

struct ComparedIdentity {
    std::string reference;
    std::string name;
    std::int64_t version = 0;
    std::string digest;
    bool runnable = false;  // Trainyard can predict with it
    std::uint64_t size = 0; // in bytes
};

struct ComparedVersion {
    Inline<ComparedIdentity> identity;
    std::optional<std::size_t> trainedOn; // how many of the rows; null if that could not be checked
    IfSet<bool> outOfFold; // cross-validation made its predictions, and the model trained on all rows
    std::map<std::string, ComparedScore> metrics;
    // The baseline has none of these.
    IfSet<Verdict> verdict;
    IfAny<std::string> summary;
    IfSet<std::size_t> fixed;
    IfSet<std::size_t> broken;
    IfSet<bool> noWorse; // than a gate's margin allows
    // These are absent where they do not apply, and when no row is left.
    IfAny<ConfusionCounts> confusion;
    IfSet<std::map<std::string, ClassCurves>> curves; // by class
    IfSet<ThresholdCounts> thresholds;
    IfSet<Residuals> residuals;
};

struct ComparedMetric {
    std::string name;
    bool higherIsBetter = false;
};

// Versions scored on the same rows. The first is the baseline.
struct Comparison {
    bool sameRows = true;
    std::string id;
    ComparedTask task = ComparedTask::Binary;
    std::string target;
    Strings classes;
    IfSet<std::string> positive; // of two classes
    std::string table;           // its digest
    std::size_t rows = 0;
    std::size_t leftOut = 0; // because a version trained on them
    Strings columns;         // those that can be sliced
    bool images = false;
    Strings group; // the columns by which rows are resampled together
    std::optional<std::size_t> groups;
    std::string metric; // decides the verdicts
    double level = 0;
    std::size_t resamples = 0;
    // These four are the second version's. A version on its own has only a summary.
    Verdict verdict = Verdict::Inconclusive;
    Number delta;
    ScoreInterval interval;
    std::string summary;
    Strings notes;
    std::vector<ComparedMetric> metrics;
    std::vector<ComparedVersion> versions;
};

struct UncomparedVersion {
    Inline<ComparedIdentity> identity;
    std::optional<std::int64_t> evaluatedRows;
};

// Rows on which all the versions could be scored.
struct RowsChoice {
    std::string on;
    std::optional<std::int64_t> rows;
    std::string label;
};

// Versions that cannot be compared, because they were not evaluated on the same rows.
struct DifferentRows {
    bool sameRows = false;
    Verdict verdict = Verdict::Inconclusive;
    std::string summary;
    std::vector<UncomparedVersion> versions;
    std::vector<RowsChoice> choices;
};

// In JSON, `same_rows` tells which it is.
using ComparisonOutcome = std::variant<Comparison, DifferentRows>;

template <>
const Codec& codecOf<ComparisonOutcome>();

enum class TrainedRows : std::uint8_t { Keep };

std::span<const std::string_view> enumNames(TrainedRows rows);

// After a language model's reference, it names the model that it was fine-tuned from.
constexpr std::string_view kBaseEnding = ":base";

struct CompareVersions {
    Strings versions; // 1 to 8 references; the first is the baseline
    std::string on;   // a version, for its test table, or a table's digest
    std::string metric;
    IfSet<double> level;
    Strings group;
    IfSet<TrainedRows> trained; // by default, rows that a version trained on are left out
};

inline constexpr Route<CompareVersions, ComparisonOutcome> compareVersions{
    Method::Get, "/comparisons", Role::Viewer, "Compares versions on the same rows, or says why it cannot"};

} // namespace trainyard::api
