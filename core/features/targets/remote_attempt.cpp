#include "features/targets/remote_attempt.h"

#include "features/targets/remote_work.h"
#include "qt/background.h"
#include "scheduler/observed_reads.h"

namespace trainyard {
namespace {

// Only the nodes can tell whether an earlier result still holds.
void writeExpectations(const AttemptContext& context)
{
    if (!context.candidate)
        return;
    const StepRecord& made = *context.candidate;
    const Workspace& workspace = context.storage->workspace;
    const auto processSlots = context.step->compute.processSlots();
    std::map<int, Observations> nodes;
    for (int rank = 0; rank < std::ssize(processSlots); ++rank)
        nodes[processSlots[rank].node].merge(
            observationsOf(workspace, made.run, made.name, made.attempts, rank));
    fs::create_directory(context.folder() / kExpectedFolder);
    for (auto& [node, seen] : nodes) {
        const Json hello =
            readNodeRecord(workspace.attempt(made.run, made.name, made.attempts) / nodeRecordName(node))
                .hello;
        if (!hello.contains("variables"))
            continue;
        hello.at("variables").get_to(seen.variables);
        seen.save(context.folder() / kExpectedFolder / toText(node));
    }
}

} // namespace

std::function<void(const AttemptContext&)> RemoteAttempt::preparation() const
{
    return writeExpectations;
}

Launcher& RemoteAttempt::launcherFor(const std::vector<ProcessSpec>& processes)
{
    const auto target = m_targets.find(context().record.placement.at("target"));
    m_job = RemoteJob::start(remoteWorkOf(*target, context(), processes), [self = QPointer(this)] {
        postToMainThread([self] {
            if (self)
                self->check();
        });
    });
    return *this;
}

bool RemoteAttempt::isSettled()
{
    if (!m_job)
        return true;
    const std::string before = std::exchange(m_progress, m_job->progress()).delay;
    if (m_progress.delay != before)
        reports().delayed(m_progress.delay);
    return m_progress.ended;
}

std::optional<AttemptResult> RemoteAttempt::outsideVerdict() const
{
    if (readNodeRecord(context().folder() / nodeRecordName(0)).unchanged)
        return AttemptResult{State::Cached};
    if (m_progress.failure.empty())
        return std::nullopt;
    return AttemptResult{.state = State::Failed,
                         .reason = m_progress.failure,
                         .displaced = m_progress.displaced,
                         .requeued = m_progress.requeued};
}

std::string RemoteAttempt::reasonToRun() const
{
    for (int node = 0; node < context().step->compute.nodes; ++node) {
        const Json changes =
            member(readNodeRecord(context().folder() / nodeRecordName(node)).hello, "changes");
        if (!changes.empty())
            return summaryOfChanges(changes);
    }
    return {};
}

void RemoteAttempt::cancelled()
{
    if (m_job)
        m_job->cancel();
    check();
}

ProcessStatus RemoteAttempt::status(const ProcessSpec& process)
{
    if (const auto exit = readAgentRecord(process.files).exit)
        return {ProcessStatus::Phase::Exited, *exit};
    const std::string rank = process.files.stem.filename();
    const int number = std::stoi(rank);
    const NodeRecord node = readNodeRecord(
        context().folder() / nodeRecordName(context().step->compute.processSlots().at(number).node));
    if (m_progress.ended || contains(node.lostRanks, number))
        return {ProcessStatus::Phase::Lost};
    const Json& suspension = member(node.suspensions, rank);
    if (suspension.is_null())
        return {};
    const Json& inner = suspension.at("inner_rank");
    return {.suspension =
                Suspension{suspension.at("pid"),
                           inner.is_null() ? std::nullopt : std::optional(inner.get<std::int64_t>())}};
}

} // namespace trainyard
