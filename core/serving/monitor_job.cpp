#include "base/clock.h"
#include "models/histogram.h"
#include "protocol/capped_log.h"
#include "protocol/endpoint_config.h"
#include "serving/answers.h"
#include "serving/drift.h"
#include "serving/jobs.h"
#include "serving/row_reader.h"

#include <numeric>

namespace trainyard {
namespace {

// How the answers have fared against the labels that came later.
class LiveScores {
public:
    LiveScores(const fs::path& folder, const Target& target) : m_codec(target.asFeature())
    {
        CappedLog(folder / kLabelLogFile).forEach([&](const Json& entry) {
            m_labels[entry.at("id")][entry.at("row")] = entry.at("label");
        });
    }

    void add(const Json& entry, bool regression)
    {
        const auto labelled = m_labels.find(entry.at("id"));
        if (labelled == m_labels.end())
            return;
        for (const auto& [row, label] : labelled->second) {
            if (row >= entry.at("predictions").size())
                continue;
            const Json& prediction = entry.at("predictions").at(row);
            const double error = regression ? quantityOf(answerIn(prediction)) - quantityOf(label) : 0;
            const bool right = !regression && isAnswer(prediction, label, m_codec.feature().notation);
            if (!std::isfinite(error) ||
                (!right && m_codec.feature().categorical && std::isnan(m_codec.ofText(plainText(label)))))
                continue;
            Sums& sums = m_sums[versionOfEntry(entry)];
            sums = {sums.rows + 1, sums.right + (right ? 1 : 0), sums.absolute + std::abs(error),
                    sums.squared + error * error, regression};
        }
    }

    const ValueCodec& codec() const { return m_codec; }

    Json view() const
    {
        Json scores = Json::array();
        for (const auto& [model, sums] : m_sums) {
            Json& score = scores.emplace_back(Json{{"model", model}, {"rows", std::llround(sums.rows)}});
            score["metrics"] = sums.regression ? Json{{"mae", sums.absolute / sums.rows},
                                                      {"rmse", std::sqrt(sums.squared / sums.rows)}}
                                               : Json{{"accuracy", sums.right / sums.rows}};
        }
        return scores;
    }

private:
    double quantityOf(const Json& value) const
    {
        try {
            return m_codec.feature().categorical ? parseNumber(plainText(value)).value_or(NAN)
                                                 : m_codec.ofJson(value);
        } catch (const Error&) {
            return NAN;
        }
    }

    struct Sums {
        double rows = 0;
        double right = 0;
        double absolute = 0;
        double squared = 0;
        bool regression = false;
    };

    ValueCodec m_codec;
    std::map<std::string, std::map<std::size_t, Json>> m_labels; // by request and row
    std::map<std::string, Sums> m_sums;
};

void addEntry(const Json& entry, const RowReader& reader, const ValueCodec& answers, bool ownAnswers,
              std::vector<Histogram>& histograms)
{
    const Json& instances = entry.at("request").at("instances");
    for (std::size_t row = 0; row < instances.size(); ++row) {
        std::vector<double> cells;
        try {
            cells = reader.meaningsOf(instances[row], row);
        } catch (const Error&) {
            // Another version has answered it, which takes other fields.
            continue;
        }
        if (const Json answer = ownAnswers ? answerIn(entry.at("predictions").at(row)) : Json();
            !answer.is_null())
            cells.push_back(answers.ofJson(answer));
        for (std::size_t index = 0; index < cells.size(); ++index)
            histograms[index].add(cells[index]);
    }
}

Json sideOf(const std::vector<std::int64_t>& counts)
{
    return {{"counts", std::vector(counts.begin(), counts.end() - 2)},
            {"unseen", counts[counts.size() - 2]},
            {"missing", counts.back()},
            {"rows", std::accumulate(counts.begin(), counts.end(), std::int64_t{0})}};
}

} // namespace

void monitorEndpoint(const WorkerJob& job)
{
    const auto config = job.option("config").get<EndpointConfig>();
    const ServedModel& model = config.models.at(0);
    const auto reader = config.hasOwnServer() ? nullptr : std::make_unique<RowReader>(model);
    auto live = reader ? histogramsFor(reader->manifest()) : std::vector<Histogram>();
    auto earlier = live;
    LiveScores scores(config.folder, reader ? reader->manifest().target : Target());
    const double window = config.setting<double>("window");
    CappedLog(fs::path(config.folder) / kRequestLogFile).forEach([&, time = now()](const Json& entry) {
        const Json& predictions = entry.at("predictions");
        scores.add(entry, !predictions.empty() && (reader ? reader->manifest().target.isRegression()
                                                          : answerIn(predictions[0]).is_number_float()));
        if (const double age = time - entry.at("time").get<double>(); reader && age < 2 * window)
            addEntry(entry, *reader, scores.codec(), versionOfEntry(entry) == model.reference(),
                     age < window ? live : earlier);
    });

    const Json training = job.inputs.contains("profile")
                              ? parseJson(readFile(job.inputs.at("profile").path), "The profile").at("counts")
                              : Json();
    Json features = Json::array();
    for (std::size_t index = 0; index < live.size(); ++index) {
        const Feature& feature = live[index].feature();
        const auto judge = [&](const std::vector<std::int64_t>& reference) {
            return judgeDrift(reference, live[index].counts(), feature.categorical,
                              config.setting<double>("threshold"), 2 * live.size());
        };
        features.push_back(
            {{"name", feature.name},
             {"categorical", feature.categorical},
             {"bins", live[index].bins()},
             {"live", sideOf(live[index].counts())},
             {"earlier", sideOf(earlier[index].counts())},
             {"training", training.is_null() ? Json() : sideOf(training.at(index))},
             {"skew", training.is_null() ? Json{{"state", "no training data"}} : judge(training.at(index))},
             {"drift", judge(earlier[index].counts())}});
    }
    writeFile(job.outputs.at("json"), jsonText({{"model", model.reference()},
                                                {"window", window},
                                                {"threshold", config.settings.at("threshold")},
                                                {"features", features},
                                                {"scores", scores.view()}}));
}

} // namespace trainyard
