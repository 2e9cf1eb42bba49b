#include "protocol/capped_log.h"
#include "workers/serving/answers.h"
#include "workers/serving/drift.h"
#include "workers/serving/jobs.h"
#include "workers/serving/live_scores.h"
#include "workers/serving/row_reader.h"

namespace trainyard {
namespace {

void addEntry(const Json& entry, const RowReader& reader, const ValueCodec* answers,
              std::vector<FeatureValues>& values)
{
    const Json& instances = entry.at("request").at("instances");
    for (std::size_t row = 0; row < instances.size(); ++row) {
        std::vector<double> meanings;
        try {
            meanings = reader.meaningsOf(instances[row], row);
        } catch (const Error&) {
            // Another version has answered it, which takes other fields.
            continue;
        }
        const auto written =
            contains(meanings, kUnseen) ? reader.valuesOf(instances[row]) : std::vector<const Json*>();
        for (std::size_t index = 0; index < meanings.size(); ++index)
            values[index].add(meanings[index],
                              meanings[index] == kUnseen && written[index] ? plainText(*written[index]) : "");
        if (const Json answer = answers ? answerIn(entry.at("predictions").at(row)) : Json();
            !answer.is_null())
            values.back().add(answers->ofJson(answer));
    }
}

Json sideOf(const Histogram& histogram)
{
    return {{"counts", histogram.counts},
            {"unseen", histogram.unseen},
            {"missing", histogram.missing},
            {"rows", histogram.rows()}};
}

Json featureReports(const WorkerJob& job, const EndpointConfig& config)
{
    // A model's answers to its own training rows are too sure, so they differ from others more than features
    // do.
    constexpr double kLeastThresholdOfAnswers = 0.2;
    const ServedModel& model = config.models.at(0);
    const RowReader reader(model, config.contract);
    const ValueCodec answers(reader.manifest().target.asFeature());
    auto live = featureValuesFor(reader.manifest());
    auto earlier = live;
    const double window = config.setting<double>("window");
    const double time = job.option("now");
    CappedLog(fs::path(config.folder) / kRequestLogFile).forEach([&](const Json& entry) {
        if (const double age = time - entry.at("time").get<double>(); age < 2 * window)
            addEntry(entry, reader, versionOfEntry(entry) == model.reference() ? &answers : nullptr,
                     age < window ? live : earlier);
    });

    std::vector<Histogram> training;
    if (job.inputs.contains("profile"))
        parseJson(readFile(job.inputs.at("profile").path), "The profile").at("histograms").get_to(training);
    const DriftRule rule{config.setting<double>("threshold"), 2 * live.size(), time / 86'400};
    Json features = Json::array();
    for (std::size_t index = 0; index < live.size(); ++index) {
        const Feature& feature = live[index].feature();
        const Histogram before = Histogram::of(earlier[index]);
        const Histogram shown = !training.empty()   ? training.at(index)
                                : before.rows() > 0 ? before
                                                    : Histogram::of(live[index]);
        DriftRule ofSkew = rule;
        if (index + 1 == live.size())
            ofSkew.threshold = std::max(rule.threshold, kLeastThresholdOfAnswers);
        // A bin of numbers is named by its lower end, which the first one lacks.
        Json bins = feature.categorical ? Json(feature.categories) : Json(shown.edges);
        if (!feature.categorical)
            bins.insert(bins.begin(), nullptr);
        features.push_back({{"name", feature.name},
                            {"type", feature.type},
                            {"categorical", feature.categorical},
                            {"bins", bins},
                            {"live", sideOf(shown.alike(live[index]))},
                            {"earlier", sideOf(shown.alike(earlier[index]))},
                            {"training", training.empty() ? Json() : sideOf(shown)},
                            {"skew", training.empty() ? Json{{"state", "no training data"}}
                                                      : judgeDrift(shown, live[index], ofSkew)},
                            {"drift", judgeDrift(before, live[index], rule)}});
    }
    return features;
}

} // namespace

void monitorEndpoint(const WorkerJob& job)
{
    const auto config = job.option("config").get<EndpointConfig>();
    Json report = liveScores(config);
    report.update({{"model", config.models.at(0).reference()},
                   {"window", config.settings.at("window")},
                   {"threshold", config.settings.at("threshold")},
                   {"features", config.hasOwnServer() ? Json::array() : featureReports(job, config)}});
    writeFile(job.outputs.at("json"), jsonText(report));
}

} // namespace trainyard
