#include "features/diagnosis/feature.h"
#include "features/diagnosis/gathering.h"
#include "features/diagnosis/rules.h"
#include "store/activity.h"

namespace trainyard {
namespace {

// The engine's own host comes first.
std::vector<GpuTrack> tracksOf(const std::map<std::string, Readings>& hosts)
{
    constexpr std::ptrdiff_t kReadingsOfAMinute = 30;
    std::vector<GpuTrack> all;
    for (const auto& [host, readings] : hosts) {
        std::vector<GpuTrack> tracks;
        for (auto one = readings.end() - std::min(kReadingsOfAMinute, std::ssize(readings));
             one != readings.end(); ++one)
            addGpuReadings(tracks, **one);
        all.insert(readings.back()->contains("target") ? all.end() : all.begin(), tracks.begin(),
                   tracks.end());
    }
    return all;
}

api::ComputeStatus getComputeStatus(const HostMonitor& monitor, const Targets& targets,
                                    const Workspace& workspace, const api::NoParams& /*asked*/)
{
    constexpr std::ptrdiff_t kMostWaiting = 200;
    const auto tracks = tracksOf(callOnMainThread([&] { return recentReadings(monitor, targets); }));
    Reader reader(workspace);
    api::ComputeStatus status{.queue = activeSteps(reader.database)};
    const auto waiting = std::ranges::count(status.queue, State::Queued, &api::QueueEntry::state);
    status.waiting = static_cast<std::size_t>(waiting);
    status.queue.erase(status.queue.begin() + std::min(waiting, kMostWaiting),
                       status.queue.begin() + waiting);

    for (const auto& track : tracks) {
        api::GpuStatus& gpu = status.gpus.emplace_back(statusOf(track));
        const api::QueueEntry* holder = nullptr;
        for (const auto& entry : status.queue) {
            if (!contains(entry.gpus, gpu.reading.uuid))
                continue;
            gpu.steps.push_back({entry.run, entry.title, entry.step});
            holder = &entry;
        }
        std::vector<const GpuTrack*> group;
        for (const auto& other : tracks) {
            if (holder && holder->even && contains(holder->gpus, other.latest().uuid))
                group.push_back(&other);
        }
        if (auto finding = diagnoseGpu(track, group)) {
            if (holder)
                std::tie(finding->run, finding->step) = std::pair(holder->run, holder->step);
            status.findings.push_back(std::move(*finding));
        }
    }
    return status;
}

api::Diagnosis diagnoseRun(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    const RunRecord run = reader.runs.run(asked.run);
    const std::vector<StepRecord> steps = reader.runs.steps(run.id);
    api::Diagnosis diagnosis{.alerts = reader.notes.alerts(run.id),
                             .live = std::ranges::count(steps, State::Running, &StepRecord::state) > 0};
    const auto addGpu = [&](api::GpuStatus gpu, const StepRecord& step) {
        auto known = std::ranges::find_if(diagnosis.gpus, [&](const api::GpuStatus& one) {
            return one.reading.uuid == gpu.reading.uuid && one.host == gpu.host;
        });
        if (known == diagnosis.gpus.end())
            known = diagnosis.gpus.insert(known, std::move(gpu));
        if (known->steps.empty() || known->steps.back().step != step.name)
            known->steps.push_back({run.id, run.title(), step.name});
    };
    for (const auto& step : steps) {
        // While the run goes on, this is asked often, and the steps that have ended have raised their alerts.
        if (step.attempts == 0 || (diagnosis.live && step.state != State::Running))
            continue;
        const StepEvidence evidence = gatherEvidence(reader, step);
        for (api::Finding finding : diagnoseStep(evidence)) {
            std::tie(finding.run, finding.step) = std::pair(run.id, step.name);
            std::erase_if(diagnosis.alerts, [&](const api::RunAlert& alert) {
                return alert.step == step.name && (alert.kind == finding.kind ||
                                                   (finding.kind == "hung" && alert.kind == "no_progress"));
            });
            diagnosis.findings.push_back(std::move(finding));
        }
        diagnosis.stacks.insert(diagnosis.stacks.end(), evidence.stacks.begin(), evidence.stacks.end());
        for (const auto& gpu : evidence.gpus)
            addGpu(statusOf(gpu), step);
        for (const auto& gpu : diagnosis.live ? std::vector<api::GpuStatus>() : pastGpusOf(reader, step))
            addGpu(gpu, step);
    }
    std::ranges::stable_sort(diagnosis.gpus, {},
                             [](const auto& gpu) { return std::tie(gpu.host, gpu.reading.index); });
    return diagnosis;
}

} // namespace

Routes diagnosisRoutes(HostMonitor& monitor, Targets& targets, const Workspace& workspace)
{
    return {serve(api::getComputeStatus, getComputeStatus, monitor, targets, workspace),
            serve(api::diagnoseRun, diagnoseRun, workspace)};
}

} // namespace trainyard
