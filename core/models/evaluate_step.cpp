#include "models/predictor.h"
#include "models/scores.h"
#include "models/steps.h"
#include "protocol/metric_lines.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

constexpr int kEvaluationVersion = 1;

// The areas come from every point; the stored curve is thinned for drawing.
Json curveJson(const Curve& curve, const char* xName, const char* yName)
{
    constexpr std::size_t kMaxPoints = 2000;
    const std::size_t kept = std::min(curve.x.size(), kMaxPoints);
    Json json = {{xName, Json::array()}, {yName, Json::array()}, {"threshold", Json::array()}};
    for (std::size_t i = 0; i < kept; ++i) {
        const std::size_t point = i * (curve.x.size() - 1) / (kept - 1);
        json[xName].push_back(curve.x[point]);
        json[yName].push_back(curve.y[point]);
        json["threshold"].push_back(encodeNumber(curve.thresholds[point]));
    }
    return json;
}

class Evaluation {
public:
    explicit Evaluation(const WorkerJob& job)
        : m_predictor(job.inputs.at("model").path, job.threads),
          m_target(m_predictor.target()),
          m_labels(m_target.classes)
    {
    }

    void add(const RowBatch& rows)
    {
        rows.requireColumn(m_target.name, "an evaluation");
        const Numbers predicted = m_predictor.predict(rows);
        const auto keep = [&](std::size_t row) {
            m_rows.push_back(m_seen + static_cast<std::int64_t>(row));
            const double* first = &predicted[row * m_target.width()];
            m_predicted.insert(m_predicted.end(), first, first + m_target.width());
        };
        if (m_target.isRegression()) {
            const Numbers values = rows.numbers(m_target.name);
            for (std::size_t row = 0; row < values.size(); ++row) {
                if (std::isfinite(values[row])) {
                    keep(row);
                    m_actualValues.push_back(values[row]);
                }
            }
        } else {
            const Labels labels = rows.labels(m_target.name);
            for (std::size_t row = 0; row < labels.size(); ++row) {
                if (const auto& label = labels[row]) {
                    keep(row);
                    m_actualClasses.push_back(indexOf(*label));
                }
            }
        }
        m_seen += static_cast<std::int64_t>(rows.size());
    }

    Json report() const
    {
        if (m_rows.empty())
            throw badInput(phrase("No row of the table has a value for '%1', so there is nothing to score.",
                                  m_target.name));
        if (const auto skipped = m_seen - std::ssize(m_rows); skipped > 0)
            logWarning(phrase("%1 of the %2 rows have no target and are left out.", skipped, m_seen));

        Json json = {{"version", kEvaluationVersion},
                     {"task", m_target.task()},
                     {"target", m_target.name},
                     {"rows", m_rows.size()}};
        const auto metrics =
            m_target.isRegression() ? scoreRegression(m_actualValues, m_predicted) : describeClasses(json);
        for (const auto& [name, value] : metrics)
            json["metrics"][name] = encodeNumber(value);
        return json;
    }

    void writePredictions(const fs::path& path) const
    {
        std::vector<OutputColumn> columns{{"row", m_rows}, {"actual", m_actualValues}};
        if (!m_target.isRegression()) {
            Strings names;
            for (const std::size_t index : m_actualClasses)
                names.push_back(m_labels[index]);
            columns[1].values = std::move(names);
        }
        std::ranges::move(m_predictor.columnsFor(m_predicted), std::back_inserter(columns));
        ParquetWriter writer(path);
        writer.append(columns);
        writer.close();
    }

private:
    std::size_t indexOf(const std::string& label)
    {
        constexpr std::size_t kMaxUnknownClasses = 100;
        const auto index = static_cast<std::size_t>(std::ranges::find(m_labels, label) - m_labels.begin());
        if (index == m_labels.size()) {
            if (index - m_target.classes.size() == kMaxUnknownClasses)
                throw badInput(phrase("'%1' has more than %2 classes that the model does not know.",
                                      m_target.name, kMaxUnknownClasses));
            logWarning(phrase("The model does not know the class '%1'; its rows count as errors.", label));
            m_labels.push_back(label);
        }
        return index;
    }

    std::map<std::string, double> describeClasses(Json& json) const
    {
        const auto scores = scoreClassification(m_actualClasses, m_predicted, m_target.classes.size());
        json["classes"] = m_labels;
        json["confusion"] = scores.confusion;
        json["curves"] = Json::object();
        for (std::size_t label = m_target.classes.size() == 2 ? 1 : 0; label < m_target.classes.size();
             ++label) {
            json["curves"][m_labels[label]] = {
                {"roc", curveJson(scores.rankings[label].roc, "false_positive_rate", "true_positive_rate")},
                {"pr", curveJson(scores.rankings[label].precisionRecall, "recall", "precision")}};
        }
        return scores.metrics;
    }

    Predictor m_predictor;
    const Target& m_target;
    Strings m_labels; // the model's classes, then those it does not know
    std::int64_t m_seen = 0;
    std::vector<std::int64_t> m_rows;
    Numbers m_predicted;
    Numbers m_actualValues;
    std::vector<std::size_t> m_actualClasses;
};

} // namespace

void evaluateModel(const WorkerJob& job)
{
    Evaluation evaluation(job);
    forEachBatch(job.inputs.at("table"), [&](const RowBatch& rows) { evaluation.add(rows); });
    Json report = evaluation.report();
    report["model"] = job.inputs.at("model").digest;
    report["table"] = job.inputs.at("table").digest;

    const fs::path folder = job.outputs.at("evaluation");
    writeFile(folder / kEvaluationFile, jsonText(report) + "\n");
    evaluation.writePredictions(folder / kPredictionsFile);

    MetricLine line;
    for (const auto& [name, value] : report["metrics"].items()) {
        line.values.emplace_back(name, decodeNumber(value));
        logLine(phrase("%1 = %2", name, roundedText(decodeNumber(value))));
    }
    MetricWriter().write(line);
}

} // namespace trainyard
