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

api::StudySummary studySummary(Reader& reader, const StoredStudy& study)
{
    api::StudySummary view{.run = study.step.run,
                           .pipeline = reader.runs.run(study.step.run).pipeline,
                           .step = study.step.name,
                           .state = study.step.state,
                           .reason = study.step.reason,
                           .started = api::timeOrNull(study.origin.started),
                           .ended = api::timeOrNull(study.origin.ended),
                           .tune = api::decodeReport<api::TuneSettings>(study.tuning.toJson()),
                           .endedTrials = std::ranges::count_if(study.trials, &TrialRecord::isJudged)};
    if (const TrialRecord* best = bestTrial(study.trials, study.tuning))
        view.best = api::StudyBest{best->number, best->value, best->values};
    return view;
}

api::TrialState stateOf(const StoredStudy& study, const TrialRecord& trial,
                        const std::optional<StepRecord>& instance)
{
    if (trial.outcome == TrialOutcome::Stopped)
        return api::TrialState::Stopped;
    if (trial.outcome == TrialOutcome::Failed)
        return api::TrialState::Failed;
    if (!trial.isJudged() && hasEnded(study.origin.state))
        return api::TrialState::Cancelled;
    const State state = instance ? instance->state : State::Pending;
    // A trial is shown as running until its result is known.
    return api::trialStateOf(!trial.isJudged() && hasEnded(state) ? State::Running : state);
}

// By the number of the report, as early stopping compares them.
api::TrialCurve curveOf(const Curve& curve, std::size_t points)
{
    api::TrialCurve means;
    for (const Extent& bucket :
         curve.exists() ? curve.buckets(static_cast<std::int64_t>(points)) : std::vector<Extent>()) {
        means.report.push_back((means.report.empty() ? 0 : means.report.back()) + bucket.count);
        means.value.push_back(bucket.sum / static_cast<double>(bucket.finiteCount()));
    }
    return means;
}

api::Trial trialView(Reader& reader, const StoredStudy& study, const TrialRecord& trial,
                     std::size_t curvePoints)
{
    const auto instance = trial.step == 0 ? std::nullopt : std::optional(reader.runs.step(trial.step));
    api::Trial view{trial.number, trial.values, stateOf(study, trial, instance), trial.reason};
    if (!instance)
        return view;
    const StepRecord worker = reader.runs.originOf(*instance);
    const TrialScore score = trial.isJudged() ? TrialScore{trial.value, {trial.reports}}
                                              : scoreOf(reader.database, worker.id, study.tuning);
    view.run = instance->run;
    view.step = instance->name;
    if (std::isfinite(score.value))
        view.value = score.value;
    view.reports = score.record.reports;
    view.attempts = instance->attempts;
    view.started = api::timeOrNull(worker.started);
    view.ended = api::timeOrNull(worker.ended);
    if (instance->state == State::Queued)
        view.reason = instance->reason;
    if (curvePoints > 0)
        view.curve = curveOf(Curve(reader.database, worker.id, study.tuning.metric), curvePoints);
    return view;
}

} // namespace

api::StudySummary studySummary(Reader& reader, std::int64_t step)
{
    return studySummary(reader, StoredStudy(reader, step));
}

api::Study studyView(Reader& reader, std::int64_t step, bool withCurves)
{
    const StoredStudy study(reader, step);
    const std::size_t points = std::min<std::size_t>(300, kPointsForAllCurves / (study.trials.size() + 1));
    api::Study view{studySummary(reader, study)};
    for (const auto& trial : study.trials)
        view.trials.push_back(trialView(reader, study, trial, withCurves ? points : 0));
    return view;
}

std::string trialsCsv(const api::Study& study)
{
    const api::TuneSettings& tune = study.summary.tune;
    Json titles = {"trial", "state", tune.metric};
    for (const auto& dimension : tune.space)
        titles.push_back(dimension.name);
    titles.push_back("reason");
    std::string text = csvLine(titles);
    for (const auto& trial : study.trials) {
        Json cells = {trial.number, api::trialStateName(trial.state), api::encode(trial.value)};
        for (const auto& dimension : tune.space)
            cells.push_back(trial.values.at(dimension.name));
        cells.push_back(trial.reason);
        text += csvLine(cells);
    }
    return text;
}

} // namespace trainyard
