#include "features/triggers/trigger_job.h"

#include "base/clock.h"
#include "base/content/file_copy.h"
#include "base/content/open_files.h"
#include "features/triggers/folder_watch.h"
#include "pipeline/importers/importers.h"
#include "store/upkeep/artifact_use.h"

#include <ranges>
#include <thread>

namespace trainyard {
namespace {

bool isUnchanged(const Firing& firing)
{
    const auto file = folderFileAt(plainText(firing.values.at("path")));
    return file && file->key == firing.key;
}

class TriggeredSnapshot {
public:
    TriggeredSnapshot(const Workspace& workspace, const Trigger& trigger, const Firing& firing,
                      const std::function<bool(const std::string&)>& isKnown)
        : m_workspace(workspace),
          m_trigger(trigger),
          m_firing(firing),
          m_isKnown(isKnown),
          m_file(firing.content.value_or("").empty() ? "" : plainText(firing.values.at("path")))
    {
    }

    // Nothing while it has to wait.
    std::optional<Submission> take(const std::string& hold)
    {
        const bool replaced = !m_file.empty() && !isUnchanged(m_firing);
        Json values = m_firing.values;
        if (replaced && contains(std::views::values(m_trigger.pass), "path"))
            values["path"] = keptCopy();
        const PipelineSource source = m_trigger.loadPipeline(m_trigger.paramsFor(values));
        const Pipeline pipeline = requireValid(readAndCheckFiles(source), source.file);
        m_hasRead = true;
        if (awaitsWriter(pipeline))
            return std::nullopt;

        Submission submission =
            makeSubmission(source, pipeline, FileHasher(m_workspace.digestMemo()), m_workspace.root(),
                           {.isIncomplete = std::bind_front(&TriggeredSnapshot::isIncomplete, this)});
        for (auto& [key, tree] : submission.snapshots) {
            if (!m_file.empty() && key.starts_with("data:"))
                restoreEventFile(key.substr(key.find(':') + 1), tree);
        }
        for (const auto& local : submission.localTrees())
            storeTree(ArtifactStore(m_workspace), local, hold);
        return submission;
    }

    // Whether it got as far as a valid pipeline.
    bool hasRead() const { return m_hasRead; }
    bool holdsEventFile() const { return m_holdsEventFile; }

private:
    // Under its own name, for a step that opens the path itself. It goes when the run's files do.
    fs::path keptCopy() const
    {
        const fs::path copy = m_workspace.runs() / m_firing.run / ".event" / m_file.filename();
        fs::create_directories(copy.parent_path());
        removeTree(copy);
        copyContent(ArtifactStore(m_workspace).path(m_firing.content.value_or("")), copy, 0644);
        return copy;
    }

    // A folder can do without a file that is being written. A step that names the file itself cannot.
    bool awaitsWriter(const Pipeline& pipeline) const
    {
        bool awaits = false;
        pipeline.visitSteps([&](const Step& step) {
            for (const auto& [option, file] : step.files)
                awaits = awaits || (file.path != m_file && fs::is_regular_file(file.path) &&
                                    isBeingWritten(file.path, listTree(file.path).files.at(0).version));
        });
        return awaits && now() < m_firing.time + kOpenFilePatienceSeconds;
    }

    bool isIncomplete(const fs::path& file, const FileVersion& version) const
    {
        if (file == m_file)
            return false;
        // One that the trigger is still watching will start a run of its own.
        const Json& source = m_trigger.source;
        if (m_trigger.kind == "folder" && !m_firing.byHand &&
            now() - static_cast<double>(version.changed) / 1e9 < source.at("settle") &&
            file.parent_path() == plainText(source.at("folder")) &&
            fitsPattern(file.filename(), source.at("pattern"))) {
            if (const auto seen = folderFileAt(file); !seen || !m_isKnown(seen->key))
                return true;
        }
        return isBeingWritten(file, version);
    }

    void restoreEventFile(const fs::path& root, FileTree& tree)
    {
        for (auto& entry : tree.entries) {
            if (pathOf(root, entry).lexically_normal() != m_file)
                continue;
            entry.digest = m_firing.content.value_or("");
            entry.size = sizeOrZero(ArtifactStore(m_workspace).path(entry.digest));
            m_holdsEventFile = true;
        }
    }

    const Workspace& m_workspace;
    const Trigger& m_trigger;
    const Firing& m_firing;
    const std::function<bool(const std::string&)>& m_isKnown;
    fs::path m_file; // the event's, if it was kept
    bool m_hasRead = false;
    bool m_holdsEventFile = false;
};

// In a watched folder, the next file may be arriving just now.
std::optional<Submission> takeSteadily(TriggeredSnapshot& snapshot, const std::string& hold)
{
    constexpr int kTries = 4;
    for (int attempt = 1;; ++attempt) {
        try {
            return snapshot.take(hold);
        } catch (const std::exception&) {
            if (attempt == kTries || !snapshot.hasRead())
                throw;
            std::this_thread::sleep_for(std::chrono::milliseconds(500 * attempt));
        }
    }
}

} // namespace

void storeTree(const ArtifactStore& artifacts, const LocalTree& local, const std::string& hold)
{
    Strings digests{local.tree->digest()};
    for (const auto& entry : local.tree->entries)
        digests.push_back(entry.digest);
    holdArtifacts(hold, digests);
    if (local.whole && artifacts.holds(digests.front()))
        return;
    for (const auto& entry : local.tree->entries) {
        const fs::path file = pathOf(local.root, entry);
        try {
            if (!artifacts.holds(entry.digest))
                artifacts.receive(entry.digest, [&](const ByteSink& sink) { streamFile(file, sink); });
        } catch (const Error& error) {
            throw Error(error.code(), phrase("%1: %2", file, error.what()));
        }
    }
    if (local.whole)
        artifacts.assemble(*local.tree);
}

std::string keepEventFile(const Workspace& workspace, const Firing& firing)
{
    const fs::path file = plainText(firing.values.at("path"));
    const ArtifactStore artifacts(workspace);
    try {
        std::string digest = FileHasher(workspace.digestMemo()).digest(file);
        if (!isUnchanged(firing))
            return {};
        if (!artifacts.holds(digest))
            artifacts.receive(digest, [&](const ByteSink& sink) { streamFile(file, sink); });
        return digest;
    } catch (const Error&) {
        if (isUnchanged(firing))
            throw;
        return {};
    }
}

TriggeredJob prepareTriggeredJob(const Workspace& workspace, const Trigger& trigger, const Firing& firing,
                                 const std::function<bool(const std::string&)>& isKnown)
{
    const std::string hold = randomHex(16);
    const auto release = std::make_shared<HoldRelease>(hold);
    TriggeredSnapshot snapshot(workspace, trigger, firing, isKnown);
    auto submission = takeSteadily(snapshot, hold);
    if (!submission)
        return {};
    // The engine's other variables depend on who happened to start it.
    submission->environment = {
        {"PATH", trigger.searchPath}, {"HOME", environmentValue("HOME")}, {"LANG", "C.UTF-8"}};
    // The hold lasts as long as the job does.
    return {{new Job(std::move(*submission)), [release](const Job* job) { delete job; }},
            snapshot.holdsEventFile()};
}

} // namespace trainyard
