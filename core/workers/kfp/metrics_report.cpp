#include "workers/kfp/metrics_report.h"

#include "containers/kfp_conventions.h"
#include "protocol/metric_lines.h"

#include <algorithm>
#include <cmath>

namespace trainyard::kfp {
namespace {

void addCurve(const Json& readings, const std::string& label, const std::string& areaName, Json& report)
{
    std::vector<std::pair<double, double>> points;
    for (const auto& reading : readings) {
        const std::pair point(decodeNumber(member(reading, "falsePositiveRate")),
                              decodeNumber(member(reading, "recall")));
        if (std::isfinite(point.first + point.second))
            points.push_back(point);
    }
    std::ranges::sort(points);
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        Json& curve = report["curves"][label]["roc"];
        curve["false_positive_rate"].push_back(points[i].first);
        curve["true_positive_rate"].push_back(points[i].second);
        if (i > 0)
            area += (points[i].first - points[i - 1].first) * (points[i].second + points[i - 1].second) / 2;
    }
    // The area under a part of the curve would mislead.
    if (!points.empty() && points.front().first == 0 && points.back().first == 1)
        report["metrics"][areaName] = area;
}

void addConfusion(const Json& matrix, const std::string& accuracyName, Json& report)
{
    const Json& classes = member(matrix, "annotationSpecs");
    const Json& rows = member(matrix, "rows");
    const auto isRow = [&](const Json& row) {
        const Json& cells = member(row, "row");
        return cells.is_array() && cells.size() == classes.size() &&
               std::ranges::all_of(cells, &Json::is_number);
    };
    if (!classes.is_array() || !rows.is_array() || rows.size() != classes.size() ||
        !std::ranges::all_of(rows, isRow))
        return;
    double right = 0;
    double total = 0;
    bool counts = true;
    report["classes"] = report["confusion"] = Json::array();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Json& cells = rows[i].at("row");
        report["classes"].push_back(plainText(member(classes[i], "displayName")));
        report["confusion"].push_back(cells);
        right += cells[i].get<double>();
        for (const double cell : cells) {
            total += cell;
            counts = counts && cell == std::floor(cell);
        }
    }
    if (counts && total > 0)
        report["metrics"][accuracyName] = right / total;
}

Json evaluationOf(const std::string& port, const Json& metadata)
{
    Json report = {{"metrics", Json::object()}};
    for (const auto& [name, value] : metadata.items()) {
        if (value.is_number() || value == "NaN" || value == "Infinity" || value == "-Infinity")
            report["metrics"][name] = value;
    }
    const auto addClassification = [&](const Json& source, const std::string& label,
                                       const std::string& prefix) {
        addCurve(member(source, "confidenceMetrics"), label, prefix + "/roc_auc", report);
        addConfusion(member(source, "confusionMatrix"), prefix + "/accuracy", report);
    };
    addClassification(metadata, port, port);
    for (const auto& slice : member(metadata, "evaluationSlices")) {
        const std::string label = plainText(member(slice, "slice"));
        addClassification(member(slice, "sliceClassificationMetrics"), label, phrase("%1/%2", port, label));
    }
    // One slice's matrix would pass for that of all rows.
    if (metadata.contains("evaluationSlices"))
        report.erase("confusion");
    return report;
}

} // namespace

void reportMetrics(const WorkerJob& job, const std::map<std::string, ArtifactRecord>& artifacts)
{
    std::map<std::string, Json> metrics;
    std::map<std::string, int> uses{{"step", 1}, {"_time", 1}, {"_progress", 1}}; // a line's own fields
    for (const auto& [port, record] : artifacts) {
        if (!isMetrics(record.schema))
            continue;
        const Json report = evaluationOf(port, record.metadata);
        writeFile(fs::path(job.outputs.at(port)) / kEvaluationFile, jsonText(report));
        metrics[port] = report.at("metrics");
        for (const auto& [name, value] : metrics[port].items())
            ++uses[name];
    }
    MetricLine line{.step = 0};
    for (const auto& [port, values] : metrics) {
        for (const auto& [name, value] : values.items())
            line.values.emplace_back(uses.at(name) > 1 ? phrase("%1/%2", port, name) : name,
                                     decodeNumber(value));
    }
    if (!line.values.empty())
        MetricWriter().write(line);
}

} // namespace trainyard::kfp
