#include "workers/evaluation/row_identity.h"
#include "workers/evaluation/steps.h"
#include "workers/evaluation/stored_comparison.h"
#include "workers/statistics/diagrams.h"

#include <algorithm>

namespace trainyard {
namespace {

std::string signedText(double value)
{
    return (value > 0 ? "+" : "") + roundedText(value + 0.0, 3);
}

class Summary {
public:
    Summary(const WorkerJob& job, SharedRows shared)
        : m_job(job),
          m_level(job.option("level")),
          m_stored{{{"same_rows", true}, {"left_out", shared.leftOut}, {"notes", shared.notes}},
                   std::move(shared.rows),
                   {},
                   std::move(shared.versions),
                   std::move(shared.tables)}
    {
        for (const auto& count : shared.trainedOn) {
            const Json& version = job.option("versions")[json()["versions"].size()];
            json()["versions"].push_back({{"reference", version.at("reference")}, {"trained_on", count}});
        }
        describeTable(shared.predictionColumns);
        findUnits();
        score();
        draw();
    }

    const StoredComparison& stored() const { return m_stored; }

private:
    Json& json() { return m_stored.summary; }
    const Predictions& baseline() const { return m_stored.versions.front(); }

    void describeTable(const Strings& predictionColumns)
    {
        json().update({{"task", baseline().task()},
                       {"target", baseline().target},
                       {"classes", baseline().classes},
                       {"table", m_job.option("table")},
                       {"rows", baseline().size()},
                       {"columns", Json::array()},
                       {"images", false}});
        if (baseline().isBinary())
            json()["positive"] = baseline().classes[1];
        if (!m_job.inputs.contains("table"))
            return;
        for (const auto& [name, type] : readHeader(m_job.inputs.at("table")).columns()) {
            if (type == "bytes")
                json()["images"] = true;
            else if (!type.empty() && !contains(predictionColumns, name))
                json()["columns"].push_back(name);
        }
    }

    Strings groupColumns()
    {
        Strings columns = m_job.texts("group");
        if (!columns.empty() && !m_job.inputs.contains("table"))
            throw badInput(
                "The table of these evaluations is not in this workspace, so its rows cannot be grouped.");
        for (auto& name : columns)
            name = readHeader(m_job.inputs.at("table")).requireColumn(name, "`group`").name;
        if (!columns.empty())
            return columns;
        columns = m_job.texts("split_by");
        for (const auto& name : columns) {
            if (!m_job.inputs.contains("table") || !readHeader(m_job.inputs.at("table")).findColumn(name)) {
                json()["notes"].push_back(
                    phrase("The rows were split by '%1', which the table no longer has, so they "
                           "count as independent and the intervals may be too narrow.",
                           name));
                return {};
            }
        }
        return columns;
    }

    void findUnits()
    {
        const Strings columns = groupColumns();
        m_stored.units = columns.empty()
                             ? singleRows(baseline().size())
                             : unitsOf(picked(hashRows(m_job.inputs.at("table"), columns),
                                              Places(m_stored.rows.begin(), m_stored.rows.end())));
        const bool grouped = unitCount(m_stored.units) < baseline().size();
        json()["group"] = grouped ? columns : Strings();
        json()["groups"] = grouped ? Json(unitCount(m_stored.units)) : Json();
    }

    void score()
    {
        Strings names;
        bool graded = true;
        for (const auto& version : m_stored.versions) {
            graded = graded && contains(metricNames(version), "roc_auc");
            if (metricNames(version).size() > names.size())
                names = metricNames(version);
        }
        json()["metric"] = baseline().isLanguage             ? "loss"
                           : baseline().isRegression()       ? "rmse"
                           : baseline().isBinary() && graded ? "roc_auc"
                                                             : "accuracy";
        const std::string decisive = m_stored.requireMetric(m_job.text("metric"));
        const std::size_t resamples = resamplesFor(baseline());
        json().update({{"metric", decisive}, {"level", m_level}, {"resamples", resamples}});

        const PairedBootstrap bootstrap(m_stored.versions, m_stored.units, names, resamples, m_job.threads);
        for (std::size_t metric = 0; metric < names.size(); ++metric) {
            json()["metrics"].push_back(
                {{"name", names[metric]}, {"higher_is_better", isHigherBetter(names[metric])}});
            for (std::size_t version = 0; version < m_stored.versions.size(); ++version) {
                Json& entry = json()["versions"][version]["metrics"][names[metric]];
                entry = {{"value", encodeNumber(bootstrap.value(version, metric))},
                         {"interval", intervalJson(bootstrap.interval(version, metric, m_level))}};
                if (version == 0)
                    continue;
                const Difference difference = bootstrap.difference(version, metric, m_level);
                entry.update({{"delta", encodeNumber(difference.delta)},
                              {"delta_interval", intervalJson(difference.interval)},
                              {"verdict", verdictName(difference.verdict())}});
                if (names[metric] == decisive)
                    judge(version, difference);
            }
        }
        if (m_stored.versions.size() == 1)
            describeAlone(decisive);
    }

    void describeAlone(const std::string& metric)
    {
        const Json& version = m_stored.summary.at("versions")[0];
        const std::string summary =
            phrase("%1 has %2 %3 on %4.", plainText(version.at("reference")), metric,
                   roundedText(decodeNumber(version.at("metrics").at(metric).at("value")), 3), rowsText());
        json().update({{"verdict", verdictName(Verdict::Inconclusive)},
                       {"summary", summary},
                       {"delta", encodeNumber(std::nan(""))},
                       {"interval", intervalJson({})}});
    }

    void judge(std::size_t version, const Difference& difference)
    {
        const Numbers changes = rowChanges(baseline(), m_stored.versions[version]);
        const Json verdict = {{"verdict", verdictName(difference.verdict())},
                              {"summary", sentence(version, difference)}};
        Json& entry = json()["versions"][version];
        entry.update(verdict);
        entry["fixed"] = std::ranges::count_if(changes, [](double change) { return change > 0; });
        entry["broken"] = std::ranges::count_if(changes, [](double change) { return change < 0; });
        if (const Json& margin = m_job.option("margin"); !margin.is_null())
            entry["no_worse"] = difference.isNoWorseThan(margin, unitCount(m_stored.units));
        if (version == 1) {
            json().update(verdict);
            json().update(
                {{"delta", encodeNumber(difference.delta)}, {"interval", intervalJson(difference.interval)}});
        }
    }

    std::string sentence(std::size_t version, const Difference& difference) const
    {
        const std::string candidate = m_job.option("versions")[version].at("reference");
        const std::string other = m_job.option("versions")[0].at("reference");
        if (const std::string lack = shortage(baseline(), m_stored.units, difference.metric); !lack.empty()) {
            const std::size_t leftOut = m_stored.summary.at("left_out");
            return phrase("There are too few rows to tell %1 from %2: %3%4.", candidate, other, lack,
                          leftOut > 0 ? phrase(" after leaving out %1 that a version trained on", leftOut)
                                      : "");
        }
        if (std::isnan(difference.interval.low))
            return phrase("%1 cannot be told from %2: these rows or their predictions leave %3 undefined.",
                          candidate, other, difference.metric);
        const Verdict verdict = difference.verdict();
        return phrase("%1 is %2 than %3: %4 %5 (%6% interval %7 to %8) on %9.", candidate,
                      verdict == Verdict::Inconclusive ? "not clearly better or worse" : verdictName(verdict),
                      other, difference.metric, signedText(difference.delta), roundedText(m_level * 100),
                      signedText(difference.interval.low), signedText(difference.interval.high), rowsText());
    }

    std::string rowsText() const
    {
        const std::size_t leftOut = m_stored.summary.at("left_out");
        return phrase(
            "%1 rows%2%3", baseline().size(),
            leftOut > 0 ? phrase(", after leaving out %1 that a version trained on", leftOut) : "",
            baseline().isBinary() ? phrase(", with '%1' as the positive class", baseline().classes[1]) : "");
    }

    void draw()
    {
        if (baseline().size() == 0 || baseline().isLanguage || m_job.option("diagrams") == false)
            return;
        const auto residuals =
            baseline().isRegression() ? residualDiagrams(m_stored.versions) : std::vector<Json>();
        for (std::size_t version = 0; version < m_stored.versions.size(); ++version) {
            json()["versions"][version].update(residuals.empty() ? classDiagrams(m_stored.versions[version])
                                                                 : Json{{"residuals", residuals[version]}});
        }
    }

    const WorkerJob& m_job;
    double m_level;
    StoredComparison m_stored;
};

} // namespace

void compareVersions(const WorkerJob& job)
{
    const fs::path folder = job.outputs.at("comparison");
    SharedRows shared = findSharedRows(job);
    if (shared.mismatch.empty())
        Summary(job, std::move(shared)).stored().write(folder);
    else
        StoredComparison{{{"same_rows", false}, {"reason", shared.mismatch}}}.write(folder);
}

} // namespace trainyard
