#include "cli/comparison_text.h"

#include "base/error.h"
#include "cli/terminal.h"

#include <cmath>

namespace trainyard {
namespace {

std::string figure(const Json& value, int digits = 4)
{
    return std::isnan(decodeNumber(value)) ? "-" : roundedText(decodeNumber(value), digits);
}

std::string changeText(const Json& delta)
{
    return (decodeNumber(delta) > 0 ? "+" : "") + figure(delta, 3);
}

std::string range(const Json& interval)
{
    return figure(interval[0]) == "-" ? ""
                                      : phrase("[%1, %2]", figure(interval[0], 3), figure(interval[1], 3));
}

// Users' text must stay on its line.
std::string cell(const Json& value)
{
    std::string text = value.is_null()           ? ""
                       : value.is_number_float() ? figure(value, 6)
                                                 : shortened(plainText(value), 40);
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

// A table for each version that has that field.
std::string perVersion(const Json& comparison, const std::string& field,
                       const std::function<std::string(const Json&)>& describe)
{
    Strings parts;
    for (const auto& version : comparison.at("versions")) {
        if (!member(version, field).empty())
            parts.push_back(
                phrase("%1\n%2", plainText(version.at("reference")), describe(version.at(field))));
    }
    return parts.empty() ? phrase("This comparison has no %1.", field) : join(parts, "\n");
}

std::string unavailable(const Json& view)
{
    std::string text;
    for (const auto& version : view.at("versions")) {
        if (version.contains("unavailable"))
            text +=
                phrase("%1: %2\n", plainText(version.at("reference")), plainText(version.at("unavailable")));
    }
    return text;
}

} // namespace

std::string describeMetrics(const Json& comparison)
{
    const Json& versions = comparison.at("versions");
    std::vector<Strings> rows{{"METRIC"}};
    std::string verdicts;
    for (const auto& version : versions) {
        rows[0].push_back(version.at("reference"));
        if (!version.contains("verdict"))
            continue;
        rows[0].insert(rows[0].end(), {"DELTA", "INTERVAL", ""});
        verdicts += phrase("\n%1 It fixes %2 rows and breaks %3.", plainText(version.at("summary")),
                           plainText(version.at("fixed")), plainText(version.at("broken")));
    }
    for (const auto& metric : comparison.at("metrics")) {
        Strings& row = rows.emplace_back(Strings{plainText(metric.at("name"))});
        for (const auto& version : versions) {
            const Json& entry = version.at("metrics").at(row[0]);
            row.push_back(figure(entry.at("value")));
            if (entry.contains("delta"))
                row.insert(row.end(),
                           {changeText(entry.at("delta")), range(entry.at("delta_interval")),
                            entry.at("verdict") == "inconclusive" ? "" : plainText(entry.at("verdict"))});
        }
    }
    if (!comparison.at("group").empty())
        verdicts += phrase("\nThe rows are resampled in %1 groups, by %2.",
                           plainText(comparison.at("groups")), join(comparison.at("group")));
    return alignedRows(rows) + verdicts;
}

std::string describeConfusion(const Json& comparison)
{
    const Json& classes = comparison.at("classes");
    return perVersion(comparison, "confusion", [&](const Json& counts) {
        const Json& baseline = comparison.at("versions")[0].at("confusion");
        std::vector<Strings> rows{{"actual \\ predicted"}};
        for (std::size_t actual = 0; actual < classes.size(); ++actual) {
            rows[0].push_back(cell(classes[actual]));
            rows.push_back({cell(classes[actual])});
            for (std::size_t predicted = 0; predicted < classes.size(); ++predicted) {
                const auto more = counts[actual][predicted].get<std::int64_t>() -
                                  baseline[actual][predicted].get<std::int64_t>();
                rows.back().push_back(cell(counts[actual][predicted]) +
                                      (more == 0 ? "" : phrase(more > 0 ? " (+%1)" : " (%1)", more)));
            }
        }
        return alignedRows(rows);
    });
}

std::string describeCurves(const Json& comparison)
{
    constexpr std::size_t kMostPoints = 11;
    return perVersion(comparison, "curves", [&](const Json& curves) {
        std::vector<Strings> rows;
        for (const auto& [label, kinds] : curves.items()) {
            for (const auto& [kind, x, y] : {std::tuple("roc", "false positive rate", "true positive rate"),
                                             {"pr", "recall", "precision"},
                                             {"calibration", "probability", "observed"}}) {
                const Json& curve = kinds.at(kind);
                const std::size_t points = curve.at("x").size();
                const std::size_t shown = std::min(points, kMostPoints);
                Strings xs{cell(label), kind, x};
                Strings ys{"", "", y};
                for (std::size_t i = 0; i < shown; ++i) {
                    const std::size_t point = i * (points - 1) / std::max<std::size_t>(shown - 1, 1);
                    xs.push_back(figure(curve.at("x")[point], 2));
                    ys.push_back(figure(curve.at("y")[point], 2));
                }
                rows.insert(rows.end(), {xs, ys});
            }
        }
        return alignedRows(rows);
    });
}

std::string describeThresholds(const Json& comparison)
{
    return perVersion(comparison, "thresholds", [](const Json& counts) {
        std::vector<Strings> rows{{"THRESHOLD", "TP", "FP", "FN", "TN", "PRECISION", "RECALL"}};
        for (std::size_t step = 5; step < 100; step += 5) {
            const auto at = [&](const char* name) { return counts.at(name)[step].get<double>(); };
            rows.push_back({figure(at("threshold")), cell(counts.at("tp")[step]), cell(counts.at("fp")[step]),
                            cell(counts.at("fn")[step]), cell(counts.at("tn")[step]),
                            figure(at("tp") / (at("tp") + at("fp")), 3),
                            figure(at("tp") / (at("tp") + at("fn")), 3)});
        }
        return alignedRows(rows);
    });
}

std::string describeResiduals(const Json& comparison)
{
    return perVersion(comparison, "residuals", [](const Json& residuals) {
        const Json& edges = residuals.at("histogram").at("edges");
        const Json& counts = residuals.at("histogram").at("rows");
        std::vector<Strings> rows{{"ACTUAL - PREDICTED", "ROWS"}};
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            if (counts[bin] != 0)
                rows.push_back({phrase("%1 to %2", figure(edges[bin], 3), figure(edges[bin + 1], 3)),
                                cell(counts[bin])});
        }
        return alignedRows(rows);
    });
}

std::string describeRows(const Json& comparison, const Json& page)
{
    std::vector<Strings> rows{{"ROW", "ACTUAL"}};
    for (const auto& version : comparison.at("versions"))
        rows[0].push_back(version.at("reference"));
    std::ranges::transform(page.at("columns"), std::back_inserter(rows[0]), cell);
    for (const auto& row : page.at("rows")) {
        Strings& cells = rows.emplace_back(Strings{cell(row.at("row")), cell(row.at("actual"))});
        for (std::size_t version = 0; version < row.at("predictions").size(); ++version) {
            const std::string probability =
                row.contains("probabilities") ? figure(row.at("probabilities")[version], 2) : "-";
            cells.push_back(cell(row.at("predictions")[version]) +
                            (probability == "-" ? "" : phrase(" (%1)", probability)));
        }
        std::ranges::transform(row.at("values"), std::back_inserter(cells), cell);
    }
    return (rows.size() > 1 ? alignedRows(rows) : "") +
           phrase("%1 of %2 rows.", rows.size() - 1, plainText(page.at("total")));
}

std::string describeSlices(const Json& /*comparison*/, const Json& view)
{
    std::vector<Strings> rows{{"SLICE", "VALUES", "ROWS", "BASELINE", "CANDIDATE", "DELTA", "INTERVAL", ""}};
    for (const auto& slice : view.at("slices")) {
        rows.push_back({phrase("%1:%2", cell(slice.at("column")), cell(slice.at("index"))),
                        cell(slice.at("label")), cell(slice.at("rows")), figure(slice.at("baseline")),
                        figure(slice.at("value")), changeText(slice.at("delta")), range(slice.at("interval")),
                        slice.at("judged") == false             ? "too few rows"
                        : slice.at("verdict") == "inconclusive" ? ""
                                                                : plainText(slice.at("verdict"))});
    }
    return alignedRows(rows) + phrase("By %1. The intervals are corrected for %2 slices.",
                                      plainText(view.at("metric")), plainText(view.at("judged")));
}

std::string describeImportance(const Json& /*comparison*/, const Json& view)
{
    std::vector<Strings> rows{{"COLUMN"}};
    for (const auto& name : view.at("features"))
        rows.push_back({cell(name)});
    for (const auto& version : view.at("versions")) {
        if (!version.contains("mean"))
            continue;
        rows[0].push_back(version.at("reference"));
        for (std::size_t feature = 0; feature + 1 < rows.size(); ++feature) {
            const std::string mean = figure(version.at("mean")[feature], 3);
            rows[feature + 1].push_back(
                mean == "-" ? mean : phrase("%1 ± %2", mean, figure(version.at("deviation")[feature], 2)));
        }
    }
    return unavailable(view) + (rows.size() == 1
                                    ? ""
                                    : alignedRows(rows) + phrase("What %1 loses when a column is shuffled.",
                                                                 plainText(view.at("metric"))));
}

std::string describeLatency(const Json& /*comparison*/, const Json& view)
{
    std::vector<Strings> rows{{"VERSION", "BYTES", "ONE ROW (MS)", "95TH PERCENTILE", "ROWS A SECOND"}};
    for (const auto& version : view.at("versions")) {
        const auto milliseconds = [&](const char* name) {
            return figure(decodeNumber(member(version, name)) * 1000, 3);
        };
        rows.push_back({plainText(version.at("reference")), cell(version.at("size")),
                        milliseconds("row_seconds"), milliseconds("row_seconds_p95"),
                        version.contains("rows_per_second")
                            ? toText(std::llround(version.at("rows_per_second").get<double>()))
                            : "-"});
    }
    return alignedRows(rows) + unavailable(view);
}

} // namespace trainyard
