#include "cli/comparison_text.h"

#include "cli/terminal.h"

#include <cmath>

namespace trainyard {
namespace {

std::string figure(double value, int digits = 4)
{
    return std::isnan(value) ? "-" : roundedText(value, digits);
}

std::string changeText(double delta)
{
    return (delta > 0 ? "+" : "") + figure(delta, 3);
}

std::string range(const api::ScoreInterval& interval)
{
    const auto [low, high] = interval;
    return std::isnan(low) ? "" : phrase("[%1, %2]", figure(low, 3), figure(high, 3));
}

std::string clearVerdict(api::Verdict verdict)
{
    return verdict == api::Verdict::Inconclusive ? "" : api::verdictName(verdict);
}

// Users' text must stay on its line.
std::string cell(const Json& value)
{
    std::string text = value.is_null()           ? ""
                       : value.is_number_float() ? figure(value.get<double>(), 6)
                                                 : shortened(plainText(value), 40);
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

// A table for each version. `describe` gives an empty text for a version that lacks this part.
std::string perVersion(const api::Comparison& comparison, const std::string& part,
                       const std::function<std::string(const api::ComparedVersion&)>& describe)
{
    Strings tables;
    for (const auto& version : comparison.versions) {
        if (const std::string table = describe(version); !table.empty())
            tables.push_back(phrase("%1\n%2", version.identity.reference, table));
    }
    return tables.empty() ? phrase("This comparison has no %1.", part) : join(tables, "\n");
}

template <typename Version>
std::string unavailable(const std::vector<Version>& versions)
{
    std::string text;
    for (const auto& version : versions) {
        if (version.unavailable)
            text += phrase("%1: %2\n", version.reference, *version.unavailable);
    }
    return text;
}

} // namespace

std::string describeMetrics(const api::Comparison& comparison)
{
    std::vector<Strings> rows{{"METRIC"}};
    std::string verdicts;
    for (const auto& version : comparison.versions) {
        rows[0].push_back(version.identity.reference);
        if (!version.verdict)
            continue;
        rows[0].insert(rows[0].end(), {"DELTA", "INTERVAL", ""});
        verdicts += phrase("\n%1 It fixes %2 rows and breaks %3.", version.summary, version.fixed.value_or(0),
                           version.broken.value_or(0));
    }
    for (const auto& metric : comparison.metrics) {
        Strings& row = rows.emplace_back(Strings{metric.name});
        for (const auto& version : comparison.versions) {
            const api::ComparedScore& score = version.metrics.at(metric.name);
            row.push_back(figure(score.value));
            if (score.delta && score.deltaInterval && score.verdict)
                row.insert(row.end(), {changeText(*score.delta), range(*score.deltaInterval),
                                       clearVerdict(*score.verdict)});
        }
    }
    if (comparison.versions.size() == 1)
        verdicts += "\n" + comparison.summary;
    if (comparison.groups)
        verdicts += phrase("\nThe rows are resampled in %1 groups, by %2.", *comparison.groups,
                           join(comparison.group));
    return alignedRows(rows) + verdicts;
}

std::string describeConfusion(const api::Comparison& comparison)
{
    const Strings& classes = comparison.classes;
    return perVersion(comparison, "confusion", [&](const api::ComparedVersion& version) {
        if (version.confusion.empty())
            return std::string();
        const api::ConfusionCounts& baseline = comparison.versions[0].confusion;
        std::vector<Strings> rows{{"actual \\ predicted"}};
        for (std::size_t actual = 0; actual < classes.size(); ++actual) {
            rows[0].push_back(cell(classes[actual]));
            rows.push_back({cell(classes[actual])});
            for (std::size_t predicted = 0; predicted < classes.size(); ++predicted) {
                const std::int64_t count = version.confusion.at(actual).at(predicted);
                const std::int64_t more = count - baseline.at(actual).at(predicted);
                rows.back().push_back(toText(count) +
                                      (more == 0 ? "" : phrase(more > 0 ? " (+%1)" : " (%1)", more)));
            }
        }
        return alignedRows(rows);
    });
}

std::string describeCurves(const api::Comparison& comparison)
{
    constexpr std::size_t kMostPoints = 11;
    return perVersion(comparison, "curves", [&](const api::ComparedVersion& version) {
        if (!version.curves || version.curves->empty())
            return std::string();
        std::vector<Strings> rows;
        for (const auto& [label, curves] : *version.curves) {
            for (const auto& [curve, kind, x, y] :
                 {std::tuple(&curves.roc, "roc", "false positive rate", "true positive rate"),
                  {&curves.pr, "pr", "recall", "precision"},
                  {&curves.calibration, "calibration", "probability", "observed"}}) {
                const std::size_t points = curve->x.size();
                const std::size_t shown = std::min(points, kMostPoints);
                Strings xs{cell(label), kind, x};
                Strings ys{"", "", y};
                for (std::size_t i = 0; i < shown; ++i) {
                    const std::size_t point = i * (points - 1) / std::max<std::size_t>(shown - 1, 1);
                    xs.push_back(figure(curve->x[point], 2));
                    ys.push_back(figure(curve->y.at(point), 2));
                }
                rows.insert(rows.end(), {xs, ys});
            }
        }
        return alignedRows(rows);
    });
}

std::string describeThresholds(const api::Comparison& comparison)
{
    return perVersion(comparison, "thresholds", [](const api::ComparedVersion& version) {
        if (!version.thresholds)
            return std::string();
        const api::ThresholdCounts& counts = *version.thresholds;
        std::vector<Strings> rows{{"THRESHOLD", "TP", "FP", "FN", "TN", "PRECISION", "RECALL"}};
        for (std::size_t step = 5; step < 100; step += 5) {
            const std::int64_t tp = counts.tp.at(step);
            const std::int64_t fp = counts.fp.at(step);
            const std::int64_t fn = counts.fn.at(step);
            const auto shareOf = [tp](std::int64_t whole) {
                return figure(static_cast<double>(tp) / static_cast<double>(whole), 3);
            };
            rows.push_back({figure(counts.threshold.at(step)), toText(tp), toText(fp), toText(fn),
                            toText(counts.tn.at(step)), shareOf(tp + fp), shareOf(tp + fn)});
        }
        return alignedRows(rows);
    });
}

std::string describeResiduals(const api::Comparison& comparison)
{
    return perVersion(comparison, "residuals", [](const api::ComparedVersion& version) {
        if (!version.residuals)
            return std::string();
        const auto& [edges, counts] = version.residuals->histogram;
        std::vector<Strings> rows{{"ACTUAL - PREDICTED", "ROWS"}};
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            if (counts[bin] != 0)
                rows.push_back({phrase("%1 to %2", figure(edges.at(bin), 3), figure(edges.at(bin + 1), 3)),
                                toText(counts[bin])});
        }
        return alignedRows(rows);
    });
}

std::string describeRows(const api::Comparison& comparison, const api::ComparedRows& page)
{
    std::vector<Strings> rows{{"ROW", "ACTUAL"}};
    for (const auto& version : comparison.versions)
        rows[0].push_back(version.identity.reference);
    for (const auto& column : page.columns)
        rows[0].push_back(cell(column));
    for (const auto& row : page.rows) {
        Strings& cells = rows.emplace_back(Strings{toText(row.row), cell(row.actual)});
        for (std::size_t version = 0; version < row.predictions.size(); ++version) {
            const std::string probability = !row.losses.empty() ? figure(row.losses.at(version), 2)
                                            : row.probabilities.empty()
                                                ? "-"
                                                : figure(row.probabilities.at(version), 2);
            cells.push_back(cell(row.predictions[version]) +
                            (probability == "-" ? "" : phrase(" (%1)", probability)));
        }
        for (const auto& value : row.values)
            cells.push_back(cell(value.value_or("")));
    }
    return (rows.size() > 1 ? alignedRows(rows) : "") + phrase("%1 of %2 rows.", rows.size() - 1, page.total);
}

std::string describeSlices(const api::Comparison& comparison, const api::ComparedSlices& view)
{
    const bool isAlone = comparison.versions.size() == 1;
    std::vector<Strings> rows{{"SLICE", "VALUES", "ROWS", isAlone ? "ALL ROWS" : "BASELINE",
                               isAlone ? "THESE" : "CANDIDATE", "DELTA", "INTERVAL", ""}};
    for (const auto& slice : view.slices) {
        rows.push_back({phrase("%1:%2", cell(slice.column), slice.index), cell(slice.label),
                        toText(slice.rows), figure(slice.baseline), figure(slice.value),
                        changeText(slice.delta), range(slice.interval),
                        slice.judged ? clearVerdict(slice.verdict) : "too few rows"});
    }
    return alignedRows(rows) +
           phrase("By %1. The intervals are corrected for %2 slices.", view.metric, view.judged);
}

std::string describeImportance(const api::ComparedImportance& view)
{
    std::vector<Strings> rows{{"COLUMN"}};
    for (const auto& name : view.features)
        rows.push_back({cell(name)});
    for (const auto& version : view.versions) {
        if (version.mean.empty())
            continue;
        rows[0].push_back(version.reference);
        for (std::size_t feature = 0; feature + 1 < rows.size(); ++feature) {
            const std::string mean = figure(version.mean.at(feature), 3);
            rows[feature + 1].push_back(
                mean == "-" ? mean : phrase("%1 ± %2", mean, figure(version.deviation.at(feature), 2)));
        }
    }
    return unavailable(view.versions) +
           (rows.size() == 1
                ? ""
                : alignedRows(rows) + phrase("What %1 loses when a column is shuffled.", view.metric));
}

std::string describeExplanations(const api::ComparedExplanations& view)
{
    Strings parts;
    for (const auto& version : view.versions) {
        if (!version.explanation)
            continue;
        const api::RowExplanation& why = *version.explanation;
        std::vector<Strings> rows{{"COLUMN", "VALUE", "ADDS", "±"}};
        for (const auto& [feature, value, amount, error] : why.contributions)
            rows.push_back({cell(feature), cell(value.value_or("")), changeText(amount), figure(error, 2)});
        parts.push_back(alignedRows(rows) +
                        phrase("%1 gives row %2 %3, against a mean of %4 over %5 rows.", version.reference,
                               view.row,
                               why.label ? phrase("a probability of %1 for '%2'", figure(why.prediction),
                                                  why.label.value_or(""))
                                         : figure(why.prediction),
                               figure(why.mean), why.rows));
    }
    return unavailable(view.versions) + join(parts, "\n");
}

std::string describeLatency(const api::ComparedLatency& view)
{
    std::vector<Strings> rows{{"VERSION", "BYTES", "ONE ROW (MS)", "95TH PERCENTILE", "ROWS A SECOND"}};
    const auto milliseconds = [](std::optional<double> seconds) {
        return seconds ? figure(*seconds * 1000, 3) : "-";
    };
    for (const auto& version : view.versions) {
        rows.push_back({version.reference, toText(version.size), milliseconds(version.rowSeconds),
                        milliseconds(version.rowSecondsP95),
                        version.rowsPerSecond ? toText(std::llround(*version.rowsPerSecond)) : "-"});
    }
    return alignedRows(rows) + unavailable(view.versions);
}

} // namespace trainyard
