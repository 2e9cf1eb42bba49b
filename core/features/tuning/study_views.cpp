#include "features/tuning/study_views.h"

#include "features/tracking/spreadsheet.h"
#include "features/tuning/trial_score.h"
#include "store/curve.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr std::size_t kPointsForAllCurves = 20'000;

struct StoredStudy {
    StoredStudy(Reader& reader, std::int64_t id)
        : step(reader.runs.step(id)), origin(reader.runs.originOf(step))
    {
        StudyStore store(reader.database);
        tuning = Tuning::fromJson(store.find(origin.id).value_or(StudyRecord()).tuning);
        trials = store.trials(origin.id);
    }

    StepRecord step;
    StepRecord origin;
    Tuning tuning;
    std::vector<TrialRecord> trials;
};

Json knownTime(double time)
{
    return time > 0 ? Json(time) : Json();
}

Json studySummary(Reader& reader, const StoredStudy& study)
{
    const TrialRecord* best = bestTrial(study.trials, study.tuning);
    Json view = {{"run", study.step.run},
                 {"pipeline", reader.runs.run(study.step.run).pipeline},
                 {"step", study.step.name},
                 {"state", stateName(study.step.state)},
                 {"reason", study.step.reason},
                 {"started", knownTime(study.origin.started)},
                 {"ended", knownTime(study.origin.ended)},
                 {"tune", study.tuning.toJson()},
                 {"ended_trials", std::ranges::count_if(study.trials, &TrialRecord::isJudged)},
                 {"best", nullptr}};
    if (best)
        view["best"] = {{"number", best->number}, {"value", best->value}, {"values", best->values}};
    return view;
}

std::string stateOf(const StoredStudy& study, const TrialRecord& trial,
                    const std::optional<StepRecord>& instance)
{
    if (trial.outcome == TrialOutcome::Stopped)
        return "stopped";
    if (trial.outcome == TrialOutcome::Failed)
        return stateName(State::Failed);
    if (!trial.isJudged() && hasEnded(study.origin.state))
        return stateName(State::Cancelled);
    const State state = instance ? instance->state : State::Pending;
    // Its end is shown together with its result.
    return stateName(!trial.isJudged() && hasEnded(state) ? State::Running : state);
}

// By the number of the report, as early stopping compares them.
Json curveOf(const Curve& curve, std::size_t points)
{
    std::vector<std::int64_t> reports;
    std::vector<double> values; // JSON writes NaN as null
    for (const Extent& bucket :
         curve.exists() ? curve.buckets(static_cast<std::int64_t>(points)) : std::vector<Extent>()) {
        reports.push_back((reports.empty() ? 0 : reports.back()) + bucket.count);
        values.push_back(bucket.sum / static_cast<double>(bucket.finiteCount()));
    }
    return {{"report", reports}, {"value", values}};
}

Json trialView(Reader& reader, const StoredStudy& study, const TrialRecord& trial, std::size_t curvePoints)
{
    const auto instance = trial.step == 0 ? std::nullopt : std::optional(reader.runs.step(trial.step));
    Json view = {
        {"number", trial.number}, {"values", trial.values}, {"state", stateOf(study, trial, instance)},
        {"reason", trial.reason}, {"value", nullptr},       {"reports", 0},
        {"attempts", 0},          {"started", nullptr},     {"ended", nullptr}};
    if (!instance)
        return view;
    const StepRecord worker = reader.runs.originOf(*instance);
    const TrialScore score = trial.isJudged() ? TrialScore{trial.value, {trial.reports}}
                                              : scoreOf(reader.database, worker.id, study.tuning);
    view.update({{"run", instance->run},
                 {"step", instance->name},
                 {"value", std::isfinite(score.value) ? Json(score.value) : Json()},
                 {"reports", score.record.reports},
                 {"attempts", instance->attempts},
                 {"started", knownTime(worker.started)},
                 {"ended", knownTime(worker.ended)}});
    if (instance->state == State::Queued)
        view["reason"] = instance->reason;
    if (curvePoints > 0)
        view["curve"] = curveOf(Curve(reader.database, worker.id, study.tuning.metric), curvePoints);
    return view;
}

} // namespace

Json studySummary(Reader& reader, std::int64_t step)
{
    return studySummary(reader, StoredStudy(reader, step));
}

Json studyView(Reader& reader, std::int64_t step, bool withCurves)
{
    const StoredStudy study(reader, step);
    const std::size_t points = std::min<std::size_t>(300, kPointsForAllCurves / (study.trials.size() + 1));
    Json view = studySummary(reader, study);
    Json& trials = view["trials"] = Json::array();
    for (const auto& trial : study.trials)
        trials.push_back(trialView(reader, study, trial, withCurves ? points : 0));
    return view;
}

std::string trialsCsv(const Json& study)
{
    const Json& tune = study.at("tune");
    Json titles = {"trial", "state", tune.at("metric")};
    for (const auto& dimension : tune.at("space"))
        titles.push_back(dimension.at("name"));
    titles.push_back("reason");
    std::string text = csvLine(titles);
    for (const auto& trial : study.at("trials")) {
        Json cells = {trial.at("number"), trial.at("state"), trial.at("value")};
        for (const auto& dimension : tune.at("space"))
            cells.push_back(trial.at("values").at(plainText(dimension.at("name"))));
        cells.push_back(trial.at("reason"));
        text += csvLine(cells);
    }
    return text;
}

} // namespace trainyard
