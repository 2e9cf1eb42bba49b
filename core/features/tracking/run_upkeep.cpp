#include "features/tracking/run_upkeep.h"

#include "scheduler/run_views.h"
#include "scheduler/step_folders.h"

#include <QThreadPool>

namespace trainyard {
namespace {

constexpr std::size_t kLongestName = 250;
constexpr std::size_t kLongestTag = 8000;
constexpr std::size_t kLongestNote = 65'536;

std::string limitedText(const Json& value, const std::string& what, std::size_t limit)
{
    if (!value.is_string() || value.get_ref<const std::string&>().size() > limit)
        throw badInput(phrase("%1 is a text of at most %2 bytes.", what, limit));
    return value;
}

void checkDeletable(Services& services, const RunRecord& run)
{
    if (run.ended == 0)
        throw Error(ErrorCode::Conflict, phrase("Run %1 is still going. Cancel it first.", run.id));
    if (auto version = services.database.query(
            "SELECT model, version FROM model_versions JOIN steps ON step = id WHERE run = ?", run.id);
        version.next())
        throw Error(ErrorCode::Conflict,
                    phrase("Run %1 is kept, because it is the record of how %2@%3 was made.", run.id,
                           version.text(0), version.integer(1)));
}

// The steps of deleted runs that this deletion has left with nobody to show them.
std::vector<StepRecord> unneededSteps(Services& services, const std::string& run)
{
    std::vector<StepRecord> steps;
    for (auto row = services.database.query(
             "SELECT DISTINCT working.id FROM steps own JOIN steps working ON working.id = "
             "coalesce(own.origin, own.id) "
             "JOIN runs ON runs.id = working.run WHERE own.run = ? AND deleted AND NOT EXISTS (SELECT 1 FROM "
             "steps user "
             "JOIN runs ON runs.id = user.run WHERE user.origin = working.id AND NOT deleted)",
             run);
         row.next();)
        steps.push_back(services.runs.step(row.integer(0)));
    return steps;
}

} // namespace

void relabelRun(Services& services, const std::string& id, const Json& changes)
{
    RunRecord run = services.runs.run(id);
    if (changes.contains("name"))
        run.name = trimmed(limitedText(changes.at("name"), "A run's name", kLongestName));
    if (changes.contains("note"))
        run.note = limitedText(changes.at("note"), "A note", kLongestNote);
    for (const auto& [name, value] : changes.value("tags", Json::object_t())) {
        if (name.empty() || name.size() > kLongestName)
            throw badInput(phrase("A tag's name has 1 to %1 bytes.", kLongestName));
        if (value.is_null())
            run.tags.erase(name);
        else
            run.tags[name] = limitedText(value, "A tag's value", kLongestTag);
    }
    services.runs.saveLabels(run);
    publishRun(services, run.id);
}

void deleteRun(Services& services, const RunRecord& run)
{
    checkDeletable(services, run);
    std::vector<fs::path> folders;
    services.database.transaction([&] {
        services.database.execute(
            "UPDATE runs SET deleted = 1, name = '', note = '', tags = '{}' WHERE id = ?", run.id);
        for (const auto& step : unneededSteps(services, run.id)) {
            services.metrics.erase(step.id);
            services.notes.erase(step.id);
            services.database.execute("DELETE FROM cache WHERE step = ?", step.id);
            folders.push_back(checkpointsOf(services.workspace, step.run, step.name));
            for (int attempt = 1; attempt <= step.attempts; ++attempt)
                folders.push_back(services.workspace.attempt(step.run, step.name, attempt));
        }
    });
    QThreadPool::globalInstance()->start([folders] { std::ranges::for_each(folders, removeTree); });
    services.events.publish(run.id, [&] { return Json{{"type", "deleted"}, {"run", run.id}}; });
}

} // namespace trainyard
