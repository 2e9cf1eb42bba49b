#include "launch/depot_upkeep.h"

#include "base/clock.h"

#include <mutex>
#include <set>

namespace trainyard {
namespace {

constexpr double kSecondsInDay = 86'400;

std::string markOf(const std::string& name)
{
    return "used/" + replaced(name, "/", "+");
}

// Whether this engine has not done that in the depot for a day.
bool isDailyTaskDue(const Depot& depot, const std::string& task)
{
    static std::mutex mutex;
    static std::map<std::pair<const Depot*, std::string>, double> done;
    const std::scoped_lock lock(mutex);
    std::erase_if(done, [](const auto& entry) { return now() > entry.second + kSecondsInDay; });
    return done.try_emplace({&depot, task}, now()).second;
}

// What one put() has made: artifacts/XX/DIGEST, programs/LIBRARIES/lib or programs/LIBRARIES/BUILD/PROGRAM.
std::set<std::string> storedNames(Depot& depot)
{
    std::set<std::string> names;
    for (const std::string folder : {"artifacts", "programs"}) {
        for (const auto& file : depot.list(folder)) {
            Strings parts = split(replaced(file.name, ".tar", ""), '/');
            parts.resize(
                std::min<std::size_t>(parts.size(), folder == "programs" && !contains(parts, "lib") ? 3 : 2));
            names.insert(phrase("%1/%2", folder, join(parts, "/")));
        }
    }
    return names;
}

} // namespace

void markAsUsed(Depot& depot, const Strings& names)
{
    for (const auto& name : names) {
        if (!name.starts_with("runs/") && isDailyTaskDue(depot, name))
            depot.write(markOf(name), "used");
    }
}

int cleanDepot(Depot& depot, double seconds)
{
    const std::set<std::string> names = storedNames(depot);
    std::map<std::string, double> lastUse;
    for (const auto& mark : depot.list("used"))
        lastUse["used/" + mark.name] = static_cast<double>(mark.modified) / 1e9;
    int removed = 0;
    for (const auto& name : names) {
        const auto mark = lastUse.find(markOf(name));
        if (mark == lastUse.end()) {
            depot.write(markOf(name), "found");
        } else if (now() > mark->second + seconds + kSecondsInDay) {
            // The extra day is how stale a mark can be.
            depot.discard(name);
            depot.remove(mark->first);
            ++removed;
        }
    }
    return removed;
}

void cleanDepotIfDue(Depot& depot, double seconds)
{
    if (isDailyTaskDue(depot, "cleaning"))
        cleanDepot(depot, seconds);
}

void noteLeftoverJob(const fs::path& notes, const Backend& backend, const JobRequest& job, bool withFiles)
{
    fs::create_directories(notes);
    replaceFile(notes / phrase("%1.%2.json", job.id, job.firstNode), jsonText({{"version", 1},
                                                                               {"place", backend.name()},
                                                                               {"id", job.id},
                                                                               {"first_node", job.firstNode},
                                                                               {"nodes", job.nodes},
                                                                               {"folder", job.folder},
                                                                               {"handle", job.handle},
                                                                               {"with_files", withFiles}}));
}

void removeLeftoverJobs(const Backends& backends, const fs::path& notes)
{
    std::error_code ignored;
    for (const auto& backend : backends) {
        try {
            for (const auto& file : fs::directory_iterator(notes)) {
                const Json note = Json::parse(readRange(file, 0, SIZE_MAX), nullptr, false);
                if (plainText(member(note, "place")) != backend->name())
                    continue;
                backend->remove({.id = note.at("id"),
                                 .firstNode = note.at("first_node"),
                                 .nodes = note.at("nodes"),
                                 .folder = note.at("folder"),
                                 .handle = note.at("handle")});
                if (note.at("with_files") == true)
                    backend->depot().remove(note.at("folder"));
                fs::remove(file);
            }
        } catch (const std::exception&) {
            // It is still out of reach.
            continue;
        }
    }
    fs::remove(notes, ignored);
}

} // namespace trainyard
