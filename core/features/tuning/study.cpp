#include "features/tuning/study.h"

#include "contract/runs.h"
#include "features/tuning/trial_score.h"
#include "pipeline/cache_key.h"
#include "pipeline/tuning/search.h"
#include "pipeline/tuning/trial_step.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/cache_rules.h"
#include "scheduler/step_folders.h"
#include "store/storage.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

using enum TrialOutcome;

constexpr std::chrono::milliseconds kLookInterval(200);

// A trial's values are stored before it starts and its verdict before anything follows from it, so a new
// engine goes on exactly where the last one was.
class Study : public Expansion {
public:
    Study(ExpansionContext given, QObject* parent)
        : Expansion(std::move(given), parent),
          m_storage(context().run->storage),
          m_store(m_storage.database),
          m_tuning(*context().step->tune)
    {
        m_look.setSingleShot(true);
        m_look.callOnTimeout([this] { lookForLaggards(); });
    }

    void start() override
    {
        if (m_store.find(context().id))
            resume();
        else
            begin();
    }

    void cancel(const std::string& reason) override
    {
        Expansion::cancel(reason);
        advanceSoon();
    }

    void finishEarly() override
    {
        m_finishing = true;
        for (const auto& instance : activeInstances())
            stopInstance(instance.first, Tr::tr("the study was stopped early"));
        advanceSoon();
    }

private:
    void resume()
    {
        m_begun = true;
        m_trials = m_store.trials(context().id);
        for (auto& trial : m_trials) {
            if (!trial.isJudged() && trial.step != 0)
                launch(trial);
            if (trial.outcome == Stopping)
                stopInstance(trial.number, trial.reason);
        }
        if (m_tuning.stopsEarly)
            m_look.start(kLookInterval);
        advanceSoon();
    }

    // Takes over the trials of an earlier study of the same search. Those that it stopped stay stopped,
    // unless what they read has changed. The others are started again, and the cache spares those that
    // succeeded.
    void begin()
    {
        Json parts = m_storage.runs.step(context().id).keyParts;
        parts["tune"] = m_tuning.identity();
        const std::string key = cacheKey(parts);
        const auto earlier = reasonToBypass(*context().run->job, *context().step).empty()
                                 ? m_store.furthestWith(key)
                                 : std::nullopt;
        const auto trials = earlier ? m_store.trials(*earlier) : std::vector<TrialRecord>();
        const auto takeOver = [this, key, trials](const std::set<int>& stillStopped) {
            m_storage.database.transaction([&] {
                m_store.create({context().id, key, m_tuning.toJson()});
                for (const auto& trial : trials) {
                    if (trial.number <= m_tuning.trials)
                        save(stillStopped.contains(trial.number) ? trial
                                                                 : TrialRecord{trial.number, trial.values});
                }
            });
            resume();
        };
        std::map<int, StepRecord> stopped;
        for (const auto& trial : trials) {
            if (trial.outcome == Stopped && trial.step != 0)
                stopped[trial.number] = m_storage.runs.step(trial.step);
        }
        if (stopped.empty()) {
            takeOver({});
            return;
        }
        Step untuned = *context().step;
        untuned.tune.reset();
        runInBackground(
            this,
            [storage = &m_storage, untuned, stopped] {
                std::set<int> unchanged;
                for (const auto& [number, record] : stopped) {
                    if (reasonNotToReuse(*storage, untuned, record).empty())
                        unchanged.insert(number);
                }
                return unchanged;
            },
            [takeOver](const Result<std::set<int>>& unchanged) {
                takeOver(unchanged ? *unchanged : std::set<int>());
            });
    }

    void advanceSoon()
    {
        context().run->later(this, [this] { advance(); });
    }

    void advance()
    {
        if (m_over || !m_begun)
            return;
        const bool cancelled = isCancelled() || context().run->record.cancelling;
        while (!cancelled && !m_finishing && failure().empty() &&
               std::ssize(m_underWay) < m_tuning.parallel) {
            TrialRecord* trial = nextTrial();
            if (!trial)
                break;
            m_storage.database.transaction([&] { launch(*trial); });
        }
        const auto judged = std::ranges::count_if(m_trials, &TrialRecord::isJudged);
        if (!m_underWay.empty()) {
            context().progressed(static_cast<double>(judged) / m_tuning.trials, details());
            return;
        }
        m_over = true;
        m_look.stop();
        const TrialRecord* best = bestTrial(m_trials, m_tuning);
        if (cancelled)
            context().ended({State::Cancelled, Tr::tr("the run was cancelled"), details()}, Json::object());
        else if (best && failure().empty())
            succeed(*best);
        else
            context().ended({State::Failed, failure().empty() ? describeFailures() : failure(), details()},
                            Json::object());
    }

    TrialRecord* nextTrial()
    {
        if (const auto waiting = std::ranges::find(m_trials, 0, &TrialRecord::step);
            waiting != m_trials.end())
            return &*waiting;
        if (std::ssize(m_trials) >= m_tuning.trials)
            return nullptr;
        std::vector<Observation> observations;
        observations.reserve(m_trials.size());
        for (const auto& trial : m_trials)
            observations.push_back({trial.values, trial.outcome == Succeeded
                                                      ? std::optional(m_tuning.lossOf(trial.value))
                                                      : std::nullopt});
        auto values = nextValues(m_tuning, observations);
        if (!values)
            return nullptr;
        m_trials.push_back({static_cast<int>(m_trials.size()) + 1, std::move(*values)});
        return &m_trials.back();
    }

    void launch(TrialRecord& trial)
    {
        m_underWay.insert(trial.number);
        startInstance(
            trial.number, [&] { return trialStep(*context().step, trial.values); }, context().inputs);
        trial.step = activeInstances().at(trial.number)->record().id;
        save(trial);
    }

    void instanceEnded(std::size_t number, const StepRecord& record) override
    {
        runInBackground(
            this,
            [workspace = m_storage.workspace, tuning = m_tuning, record] {
                Reader reader(workspace);
                return scoreOf(reader.database, record.origin != 0 ? record.origin : record.id, tuning);
            },
            [this, number, record](const Result<TrialScore>& score) {
                TrialRecord& trial = m_trials.at(number - 1);
                m_underWay.erase(trial.number);
                if (score)
                    judge(trial, record, *score);
                else
                    std::tie(trial.outcome, trial.reason) = std::pair(Failed, score.error().what());
                save(trial);
                advanceSoon();
            });
    }

    void judge(TrialRecord& trial, const StepRecord& record, const TrialScore& score)
    {
        trial.value = score.value;
        trial.reports = score.record.reports;
        trial.lows = score.record.lows;
        if (!hasOutputs(record.state) && trial.outcome == Stopping) {
            trial.outcome = Stopped;
            // It will never be resumed.
            QThreadPool::globalInstance()->start(
                [folder = checkpointsOf(m_storage.workspace, record.run, record.name)] {
                    removeTree(folder);
                });
        } else if (record.state != State::Cancelled) {
            trial.reason = hasOutputs(record.state) ? faultOf(record, score) : record.reason;
            trial.outcome = hasOutputs(record.state) && trial.reason.empty() ? Succeeded : Failed;
            if (hasOutputs(record.state) && trial.reports == 0)
                m_unreported = Tr::tr("trial %1 %2", trial.number, trial.reason);
        }
    }

    std::string faultOf(const StepRecord& record, const TrialScore& score) const
    {
        if (std::isfinite(score.value))
            return {};
        if (score.record.reports > 0)
            return Tr::tr("its %1 is %2", m_tuning.metric, plainText(encodeNumber(score.value)));
        const StepRecord worker = m_storage.runs.originOf(record);
        const Strings names = keysOf(m_storage.metrics.lastValues(worker.id, worker.attempts));
        return names.empty()
                   ? Tr::tr("did not report %1, nor any other metric", m_tuning.metric)
                   : Tr::tr("did not report %1, but %2", m_tuning.metric, shortened(join(names), 200));
    }

    void lookForLaggards()
    {
        std::map<int, std::int64_t> running;
        for (const auto& [number, instance] : activeInstances()) {
            if (instance->record().state == State::Running && m_trials.at(number - 1).outcome == Open)
                running[static_cast<int>(number)] = instance->record().id;
        }
        runInBackground(
            this,
            [workspace = m_storage.workspace, tuning = m_tuning, running] {
                Reader reader(workspace);
                std::map<int, LossRecord> records;
                for (const auto& [number, step] : running)
                    records[number] = scoreOf(reader.database, step, tuning).record;
                return records;
            },
            [this](const Result<std::map<int, LossRecord>>& records) {
                if (m_over || isCancelled())
                    return;
                if (records)
                    stopLaggards(*records);
                m_look.start(kLookInterval);
            });
    }

    void stopLaggards(const std::map<int, LossRecord>& running)
    {
        std::vector<LossRecord> finished;
        for (const auto& trial : m_trials) {
            if (trial.outcome == Succeeded)
                finished.push_back({trial.reports, trial.lows});
        }
        for (const auto& [number, record] : running) {
            if (!activeInstances().contains(number) || !isFallingBehind(record, finished, m_tuning.warmup))
                continue;
            TrialRecord& trial = m_trials.at(number - 1);
            trial.outcome = Stopping;
            trial.reason = Tr::tr("stopped early: behind the median after %1 reports", record.reports);
            save(trial);
            stopInstance(number, trial.reason);
        }
    }

    // Why no more trials start; empty while they may.
    std::string failure() const
    {
        if (!m_unreported.empty() && !bestTrial(m_trials, m_tuning))
            return m_unreported;
        return std::ranges::count(m_trials, Failed, &TrialRecord::outcome) > m_tuning.maxFailed
                   ? describeFailures()
                   : "";
    }

    // Empty if no trial failed.
    std::string describeFailures() const
    {
        const auto first = std::ranges::find(m_trials, Failed, &TrialRecord::outcome);
        if (first == m_trials.end())
            return {};
        return Tr::tr("%1 of %2 trials failed; trial %3: %4",
                      std::ranges::count(m_trials, Failed, &TrialRecord::outcome), m_trials.size(),
                      first->number, first->reason);
    }

    void succeed(const TrialRecord& best)
    {
        const StepRecord record = m_storage.runs.step(best.step);
        AttemptResult result{State::Succeeded,
                             Tr::tr("trial %1 of %2 was best, with %3 %4", best.number, m_trials.size(),
                                    m_tuning.metric, roundedText(best.value, 4)),
                             details(), record.outputs};
        const StepRecord worker = m_storage.runs.originOf(record);
        for (const auto& warning : member(worker.details, "warnings"))
            result.details["warnings"].push_back(warning);
        if (const std::string failures = describeFailures(); !failures.empty())
            result.details["warnings"].push_back(failures);
        Json sources = Json::object();
        for (const auto& output : record.outputs)
            sources["outputs." + output.first] = phrase("%1.%2", record.name, output.first);
        context().ended(result, sources);
    }

    Json details() const
    {
        api::StepDetails details;
        details.trials = api::TrialCounts{
            static_cast<int>(std::ranges::count_if(m_trials, &TrialRecord::isJudged)), m_tuning.trials};
        if (const TrialRecord* best = bestTrial(m_trials, m_tuning))
            details.bestTrial =
                api::BestTrial{best->number, phrase("%1[%2]", context().step->id, best->number),
                               m_tuning.metric, best->value, best->values};
        return api::encode(details);
    }

    void save(const TrialRecord& trial) { m_store.save(context().id, trial); }

    Storage& m_storage;
    StudyStore m_store;
    const Tuning m_tuning;
    std::vector<TrialRecord> m_trials; // by number
    std::set<int> m_underWay;          // started, and not judged yet
    std::string m_unreported;          // about a trial that succeeded without the metric
    bool m_begun = false;
    bool m_finishing = false;
    bool m_over = false;
    QTimer m_look;
};

} // namespace

Expansion* makeStudy(ExpansionContext context, QObject* parent)
{
    return new Study(std::move(context), parent);
}

} // namespace trainyard
