#include "scheduler/forks.h"

#include "base/clock.h"
#include "protocol/readings.h"
#include "protocol/trainer_orders.h"
#include "protocol/working_folder.h"
#include "qt/tr.h"
#include "scheduler/fork_settings.h"
#include "scheduler/saved_checkpoints.h"
#include "scheduler/step_folders.h"
#include "store/curve.h"

namespace trainyard {
namespace {

constexpr auto kForkedCheckpointFolder = "AIP_CHECKPOINT_DIR";

const api::Fork* forkAt(const Job& job, const Step& step)
{
    return job.fork && job.fork->of.step == step.id ? &*job.fork : nullptr;
}

CheckpointFiles chooseCheckpoint(std::vector<CheckpointFiles> all, const api::ForkRun& asked)
{
    if (all.empty())
        throw Error(
            ErrorCode::Conflict,
            Tr::tr("%1 has no checkpoint to start from. A script's go in $AIP_CHECKPOINT_DIR, and one "
                   "that it rewrites all the time can be used once the run is paused.",
                   asked.step));
    const std::optional<std::int64_t> at = asked.body.at;
    if (!at) {
        // Such as last.ckpt, or a file that names the newest checkpoint, which then has to come too.
        CheckpointFiles newest = all.back();
        if (!newest.summary.number && all.size() > 1) {
            CheckpointFiles& numbered = all[all.size() - 2];
            newest.files.merge(numbered.files);
            newest.summary.time = std::max(newest.summary.time, numbered.summary.time);
        }
        return newest;
    }
    Strings numbers;
    const CheckpointFiles* chosen = nullptr;
    for (const auto& one : all) {
        if (const auto& number = one.summary.number) {
            numbers.push_back(toText(*number));
            chosen = *number <= *at ? &one : chosen;
        }
    }
    if (!chosen)
        throw badInput(
            numbers.empty()
                ? Tr::tr("The checkpoint of %1 has no number in its name, so only the newest can be used.",
                         asked.step)
                : Tr::tr("%1 has no checkpoint at or before %2. It has: %3.", asked.step, *at,
                         shortened(join(numbers), 300)));
    return *chosen;
}

std::string storeCheckpoint(const Storage& storage, const CheckpointFiles& checkpoint, bool builtIn)
{
    const TemporaryPath draft(storage.workspace.scratch());
    for (const auto& [path, location] : checkpoint.files) {
        const fs::path copy =
            draft.path() / (builtIn ? phrase("%1/%2%3%4%5", kForkedCheckpointFolder, kParentCheckpointPrefix,
                                             checkpoint.summary.number.value_or(0), kCheckpointEnding,
                                             path.substr(trainerCheckpointOf(path).native().size()))
                                    : path);
        fs::create_directories(copy.parent_path());
        const auto written = fs::last_write_time(location);
        cloneFile(location, copy);
        if (fs::last_write_time(location) != written)
            throw Error(ErrorCode::Conflict,
                        Tr::tr("%1 was rewritten while it was copied. Pause the run, or try again.", path));
    }
    return storage.artifacts.keep(draft.path()).digest();
}

std::shared_ptr<const Job> checkedJob(Submission submission, const api::Fork& fork, bool overrides)
{
    applyForkSettings(submission, fork, overrides);
    auto job = std::make_shared<Job>(std::move(submission), fork);
    job->pipeline.visitSteps([&](const Step& step) {
        if (step.id == fork.of.step && trainsNetwork(step.uses) && !step.incomplete)
            requireSameNetwork(fork, step.with);
    });
    return job;
}

// They become the step's attempt 0, so a chart joins them to its own points as it does after a resume.
void inheritCurves(const AttemptContext& context, const api::Fork& fork)
{
    // A point may arrive a little after the checkpoint that follows it. The fork's own points replace any
    // excess.
    constexpr double kLongestDelay = 1;
    Reader reader(context.storage->workspace);
    const bool byStep = trainsNetwork(context.step->uses);
    const double shift = reader.runs.startOf(context.run) - fork.savedAt - (byStep ? 0 : kLongestDelay);
    const auto copied = reader.metrics.seriesOf(context.record.step);
    // MLflow's dialect takes the points as they are, in any order.
    const auto dialect =
        reader.metrics.arePrinted(fork.maker) ? MetricBatch::Dialect::Printed : MetricBatch::Dialect::Mlflow;
    for (const auto& series : reader.metrics.seriesOf(fork.maker)) {
        const std::string& name = series.first;
        const MetricSource inherited{context.record.step, 0, series.second};
        if (isReadingName(name) || contains(copied, series))
            continue;
        MetricBatch batch{.dialect = dialect};
        Curve(reader.database, fork.maker, name, series.second)
            .forEachPoint(Curve::Part::Kept, [&](const MetricPoint& point) {
                if (byStep ? point.step <= fork.of.at.value_or(0)
                           : point.time <= fork.savedAt + kLongestDelay)
                    batch.add(name, {point.step, point.time + shift, point.value});
            });
        callOnMainThread([&] { return context.storage->metrics.append(inherited, std::move(batch)); });
    }
}

} // namespace

std::string reasonNotToFork(const std::string& step, const StepRecord& worker)
{
    if (step.find('[') != std::string::npos || worker.keyParts.contains("tune"))
        return Tr::tr("A study, a trial or a step in a loop cannot be forked.");
    if (!mayHaveCheckpoints(worker.uses))
        return Tr::tr("%1 has no checkpoints. Only networks, finetune steps and commands can be forked.",
                      step);
    return {};
}

std::shared_ptr<const Job> forkedJob(const Workspace& workspace, const api::ForkRun& asked,
                                     Environment environment)
{
    Reader reader(workspace);
    const RunRecord parent = reader.runs.run(asked.run);
    if (parent.source != "pipeline")
        throw badInput(Tr::tr("Trainyard did not start run %1, so it cannot fork it.", parent.id));
    const StepRecord worker = reader.workingStep(parent.id, asked.step);
    if (const std::string reason = reasonNotToFork(asked.step, worker); !reason.empty())
        throw badInput(reason);
    const CheckpointFiles checkpoint = chooseCheckpoint(settledCheckpointsOf(reader, worker), asked);

    Submission submission = Submission::fromJson(reader.runs.submission(parent.id));
    submission.environment = std::move(environment);
    submission.projectName = parent.project;
    submission.retryOf.clear();
    submission.force.clear();
    submission.noCache = false;
    api::Fork fork{.of = {parent.id, asked.step, checkpoint.summary.number},
                   .settings = asked.body.set,
                   .maker = worker.id,
                   .savedAt = checkpoint.summary.time,
                   .options = member(worker.keyParts, "with"),
                   .sources = {member(worker.keyParts, "inputs"), member(worker.keyParts, "files")}};
    // First, so that a mistake in a setting costs no copy.
    checkedJob(submission, fork, true);
    fork.digest = storeCheckpoint(reader, checkpoint, trainsNetwork(worker.uses));
    return checkedJob(std::move(submission), fork, true);
}

std::shared_ptr<const Job> jobKeepingFork(const Workspace& workspace, Submission submission)
{
    if (!submission.retryOf.empty()) {
        Reader reader(workspace);
        if (const auto earlier = reader.runs.findRun(submission.retryOf);
            earlier && !earlier->forkOf.is_null())
            return checkedJob(std::move(submission),
                              api::decode<api::Fork>(reader.runs.submission(earlier->id).at("fork")), false);
    }
    return std::make_shared<Job>(std::move(submission));
}

void addForkToKey(const Job& job, const Step& step, Json& keyParts)
{
    const api::Fork* fork = forkAt(job, step);
    if (!fork)
        return;
    keyParts["fork"] = fork->digest;
    if (!trainsNetwork(step.uses))
        return;
    requireSameNetwork(*fork, step.with);
    if (fork->sources != std::vector{member(keyParts, "inputs"), member(keyParts, "files")})
        throw badInput(
            Tr::tr("its inputs differ from those that run %1 trained on, so it cannot go on from that "
                   "run's checkpoint",
                   fork->of.run));
}

fs::path forkedFilesOf(const AttemptContext& context)
{
    const api::Fork* fork = forkAt(*context.job, *context.step);
    return fork ? context.storage->artifacts.path(fork->digest) : fs::path();
}

void seedFork(const AttemptContext& context)
{
    const api::Fork* fork = forkAt(*context.job, *context.step);
    if (!fork)
        return;
    if (!context.storage->artifacts.isIntact(fork->digest))
        throw badInput(Tr::tr("the checkpoint that it was forked from is gone or damaged"));
    const fs::path own = checkpointFolder(context);
    if (const fs::path given = forkedFilesOf(context) / kForkedCheckpointFolder;
        fs::exists(given) && fs::is_empty(own)) {
        const TemporaryPath draft(context.folder());
        placeTree(given, draft.path(), Sharing::Copy);
        fs::rename(draft.path(), own);
    }
    if (context.record.number == 1)
        inheritCurves(context, *fork);
}

} // namespace trainyard
