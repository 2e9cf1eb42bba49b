#include "features/tracking/run_upkeep.h"

#include "scheduler/run_views.h"
#include "scheduler/step_folders.h"

#include <QThreadPool>

namespace trainyard {
namespace {

constexpr std::size_t kLongestName = 250;
constexpr std::size_t kLongestTag = 8000;
constexpr std::size_t kLongestNote = 65'536;

std::string limitedText(const std::string& text, const std::string& what, std::size_t limit)
{
    if (text.size() > limit)
        throw badInput(phrase("%1 is a text of at most %2 bytes.", what, limit));
    return text;
}

void checkDeletable(Storage& storage, const RunRecord& run)
{
    if (run.ended == 0)
        throw Error(ErrorCode::Conflict, phrase("Run %1 is still going. Cancel it first.", run.id));
    if (const std::string version = storage.registry.versionMadeIn(run.id); !version.empty())
        throw Error(ErrorCode::Conflict,
                    phrase("Run %1 is kept, because it is the record of how %2 was made.", run.id, version));
}

} // namespace

void relabelRun(Storage& storage, EventHub& events, const std::string& id, const api::RunChanges& changes)
{
    RunRecord run = storage.runs.run(id);
    if (changes.name)
        run.name = trimmed(limitedText(*changes.name, "A run's name", kLongestName));
    if (changes.project)
        run.project = trimmed(limitedText(*changes.project, "A project's name", kLongestName));
    if (changes.note)
        run.note = limitedText(*changes.note, "A note", kLongestNote);
    for (const auto& [name, value] : changes.tags) {
        if (name.empty() || name.size() > kLongestName)
            throw badInput(phrase("A tag's name has 1 to %1 bytes.", kLongestName));
        if (!value)
            run.tags.erase(name);
        else
            run.tags[name] = limitedText(*value, "A tag's value", kLongestTag);
    }
    storage.runs.saveLabels(run);
    publishRun(storage, events, run.id);
}

void deleteRun(Storage& storage, EventHub& events, const RunRecord& run)
{
    checkDeletable(storage, run);
    std::vector<fs::path> folders;
    storage.database.transaction([&] {
        for (const auto& step : storage.runs.remove(run.id)) {
            storage.metrics.erase(step.id);
            storage.notes.erase(step.id);

            folders.push_back(checkpointsOf(storage.workspace, step.run, step.name));
            for (int attempt = 1; attempt <= step.attempts; ++attempt)
                folders.push_back(storage.workspace.attempt(step.run, step.name, attempt));
        }
    });
    QThreadPool::globalInstance()->start([folders] { std::ranges::for_each(folders, removeTree); });
    events.publish(run.id, [&] { return api::RunDeletedEvent{run.id}; });
}

} // namespace trainyard
