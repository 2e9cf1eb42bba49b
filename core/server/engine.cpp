#include "base/content/digest.h"
#include "features/comparison/training_tables.h"
#include "features/targets/target_placement.h"
#include "features/tracking/process_follower.h"
#include "features/tracking/tracking_environment.h"
#include "features/tuning/study.h"
#include "scheduler/engine_steps.h"
#include "scheduler/extensions.h"
#include "scheduler/group_expansions.h"
#include "scheduler/local_placement.h"

namespace trainyard {
namespace {

class MetricsObserver : public AttemptObserver {
public:
    MetricsObserver(const AttemptContext& context, int rank)
        : m_follower(*context.services,
                     {context.run, context.step->id, {context.record.step, context.record.number, rank}},
                     context.processFiles(rank), !context.step->compute.isRemote())
    {
    }

    News look(bool processEnded) override
    {
        const auto news = m_follower.read(processEnded);
        return {news.stored, news.more, news.progress, news.gpus};
    }

private:
    ProcessFollower m_follower;
};

Json programOf(const Job& job, const Step& step)
{
    return job.programs.of(step, job.submission);
}

// Where the reader of a folder notes what it has read, so that the next run reads only what is new.
void addFolderMemo(const AttemptContext& context, WorkerJob& job)
{
    const Step& step = *context.step;
    if (step.compute.isRemote() || !step.cache || context.job->submission.noCache)
        return;
    const std::string source = step.files.contains("path")
                                   ? step.files.at("path").path.native()
                                   : context.job->submission.source.file.native() + step.id;
    job.with["memo"] = context.services->workspace.folderMemos() / digestOf(source + jsonText(step.with));
}

std::map<std::string, StepHandler> stepHandlers()
{
    const StepHandler evaluation{.completeJob = [](const AttemptContext& context, WorkerJob& job) {
        addTrainingTables(*context.services, job);
    }};
    const StepHandler component{.identity = programOf,
                                .completeJob = [](const AttemptContext& context, WorkerJob& job) {
                                    job.with["program"] = programOf(*context.job, *context.step);
                                    if (member(context.record.placement, "runs_images") == true)
                                        job.with["program"] = {{"place", "image"}};
                                }};
    return {{"bucket.export", {.needsBucketCredentials = true}},
            {"command",
             {.identity = programOf, .prepare = prepareTracking, .addVariables = addTrackingVariables}},
            {"endpoint.labels", {.run = readLabelledRequests}},
            {"file", {.run = bringFileIn, .lane = Lane::Quick, .nameOutputs = nameBroughtFile}},
            {"table.read", {.completeJob = addFolderMemo}},
            {"model.deploy", {.run = deployModel, .lane = Lane::Waiting}},
            {"model.evaluate", evaluation},
            {"predictions.evaluate", evaluation},
            {"model.gate", {.run = gateModel}},
            {"model.register", {.run = registerModel}},
            {"kfp.component", component}};
}

} // namespace

std::shared_ptr<const Extensions> wireExtensions(Services& services)
{
    auto extensions = std::make_shared<Extensions>();
    extensions->handlers = stepHandlers();
    extensions->placementOf = [inEngine = enginePlacement(), local = localPlacement(services.queue),
                               remote = targetPlacement(*services.targets)](const Step& step) -> Placement& {
        return step.type->runner == Runner::Engine ? *inEngine : step.compute.isRemote() ? *remote : *local;
    };
    extensions->createExpansion = [](ExpansionContext context, QObject* parent) {
        const auto make = !context.step->group         ? makeStudy
                          : context.step->group->loops ? makeLoop
                                                       : makeGroup;
        return make(std::move(context), parent);
    };
    extensions->observers.emplace_back([](const AttemptContext& context, int rank) {
        return std::make_unique<MetricsObserver>(context, rank);
    });
    return extensions;
}

} // namespace trainyard
