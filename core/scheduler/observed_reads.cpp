#include "scheduler/observed_reads.h"

#include "qt/tr.h"

namespace trainyard {
namespace {

// The routes of the registry leave it there, with the reason.
constexpr auto kUncacheableFile = "uncacheable";

fs::path earlierReads(const ProcessFiles& files)
{
    return files.stem.native() + ".earlier.reads";
}

} // namespace

bool isObserved(const Step& step)
{
    return step.type->runner == Runner::Command && step.image.empty();
}

Observations observationsOf(const Workspace& workspace, const std::string& run, const std::string& step,
                            int attempt, int rank)
{
    const ProcessFiles files = workspace.processFiles(run, step, attempt, rank);
    Observations seen = Observations::load(files.reads());
    if (fs::exists(earlierReads(files)))
        seen.merge(Observations::load(earlierReads(files)));
    return seen;
}

Observations observationsOf(const Workspace& workspace, const StepRecord& step)
{
    Observations seen = observationsOf(workspace, step.run, step.name, step.attempts, 0);
    for (int rank = 1; rank < step.workers; ++rank) {
        Observations other = observationsOf(workspace, step.run, step.name, step.attempts, rank);
        // Each node has files of its own, and checks them itself.
        if (step.keyParts.contains("target"))
            other.files.clear();
        seen.merge(other);
    }
    return seen;
}

void inheritObservations(const AttemptContext& context, const StepRecord& former)
{
    for (int rank = 0; rank < context.step->compute.processCount(); ++rank) {
        Observations seen = observationsOf(context.storage->workspace, former.run, former.name,
                                           former.attempts, std::min(rank, former.workers - 1));
        if (member(former.keyParts, "inherited") != member(context.keyParts, "inherited"))
            seen.gap = Tr::tr("it resumed with other variables than it began with");
        seen.save(earlierReads(context.processFiles(rank)));
    }
}

std::string reasonNeverToReuse(const Workspace& workspace, const StepRecord& step, const Observations& seen)
{
    for (int attempt = 1; attempt <= step.attempts; ++attempt) {
        const fs::path note = workspace.attempt(step.run, step.name, attempt) / kUncacheableFile;
        if (fs::exists(note))
            return std::string(trimmed(readFile(note)));
    }
    if (seen.files.contains(workspace.tokenFile()))
        return Tr::tr("it called Trainyard's own command line or API");
    if (!seen.gap.empty() || !member(step.keyParts, "inputs").empty())
        return seen.gap;
    for (const auto& [address, port] : seen.connections) {
        if (!seen.listened.contains(port))
            return Tr::tr("it has no inputs and reached %1, so it is a download", address);
    }
    return {};
}

} // namespace trainyard
