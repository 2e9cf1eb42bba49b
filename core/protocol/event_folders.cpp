#include "protocol/event_folders.h"

#include "base/text.h"

#include <algorithm>
#include <ctime>
#include <map>
#include <memory>
#include <set>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace trainyard {
namespace {

bool isEventFileName(std::string_view name)
{
    return name.find("tfevents") != std::string_view::npos && !name.ends_with(".profile-empty");
}

bool isWandbFileName(std::string_view name)
{
    return name.starts_with("run-") && name.ends_with(".wandb");
}

bool isMlflowRunWith(const fs::path& folder, std::string_view name, const char* entry)
{
    std::error_code error;
    return name.size() == 32 && name.find_first_not_of("0123456789abcdef") == std::string_view::npos &&
           fs::exists(folder / entry, error);
}

// Reads names only: to ask about each of 100,000 files would take ten times as long.
void searchOneFolder(const fs::path& root, const fs::path& folder, TrackingFiles& found,
                     std::vector<fs::path>& subfolders)
{
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir((root / folder).c_str()), ::closedir);
    while (const dirent* entry = listing ? ::readdir(listing.get()) : nullptr) {
        const std::string_view name = entry->d_name;
        auto type = entry->d_type;
        if (struct stat status{}; type == DT_UNKNOWN && ::fstatat(::dirfd(listing.get()), entry->d_name,
                                                                  &status, AT_SYMLINK_NOFOLLOW) == 0)
            type = IFTODT(status.st_mode);
        if (type == DT_DIR && isMlflowRunWith(root / folder / name, name, "artifacts"))
            found.mlflowArtifacts.push_back(folder / name / "artifacts");
        // W&B's media are many, and are found through its records.
        const bool isMedia = name == "media" && folder.filename() == "files";
        if (type == DT_DIR && name != "." && name != ".." && name != ".git" && name != "site-packages" &&
            !isMedia)
            (isMlflowRunWith(root / folder / name, name, "meta.yaml") ? found.mlflowRuns : subfolders)
                .push_back(folder / name);
        else if (type == DT_REG && isWandbFileName(name))
            found.wandbFiles.push_back(folder / name);
        else if (type == DT_REG && isEventFileName(name))
            found.eventFiles.push_back(folder / name);
        else if (type == DT_REG &&
                 (name.ends_with(".db") || name.ends_with(".sqlite") || name.ends_with(".sqlite3")))
            found.databases.push_back(folder / name);
    }
}

std::chrono::nanoseconds cpuTimeOfThread()
{
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// By a hard link, or across file systems by copying what is new.
void shareFile(const fs::path& file, const fs::path& shared)
{
    constexpr std::size_t kMostBytes = std::size_t{4} << 20U;
    std::error_code error;
    if (!fs::exists(shared)) {
        fs::create_directories(shared.parent_path());
        fs::create_hard_link(file, shared, error);
    }
    const std::uint64_t end = fs::equivalent(file, shared, error) ? 0 : sizeOrZero(file);
    for (std::uint64_t size = sizeOrZero(shared); size < end; size += kMostBytes)
        appendToFile(shared, readRange(file, size, std::min<std::uint64_t>(kMostBytes, end - size)));
}

// Media are written before the records that name them, so there are new ones only if the file has grown.
void shareWandbRun(const fs::path& file, const fs::path& shared)
{
    thread_local std::map<fs::path, std::uint64_t> sharedSizes;
    const std::uint64_t size = sizeOrZero(file);
    std::error_code error;
    if (sharedSizes[file] != size) {
        for (fs::recursive_directory_iterator entry(wandbMediaOf(file), error); entry != fs::end(entry);
             entry.increment(error)) {
            const fs::path name = entry->path().lexically_relative(wandbMediaOf(file));
            if (entry->is_symlink(error) || !entry->is_regular_file(error) || *name.begin() == "videos")
                continue;
            shareFile(*entry, wandbMediaOf(shared) / name);
        }
    }
    sharedSizes[file] = size;
    if (size > 0)
        shareFile(file, shared);
}

std::vector<fs::path> filesBelow(const fs::path& folder, bool (*isWanted)(std::string_view))
{
    std::vector<fs::path> files;
    std::set<fs::path> linked;
    std::error_code error;
    const auto options =
        fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink;
    for (fs::recursive_directory_iterator entry(folder, options, error);
         entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        // Only a link that leads elsewhere is followed, and once: `latest` would repeat a run, and `..` never
        // end.
        if (entry->is_symlink(error) && entry->is_directory(error)) {
            const fs::path target = fs::canonical(*entry, error);
            const auto inside = [](const fs::path& inner, const fs::path& outer) {
                return std::ranges::mismatch(inner, outer).in2 == outer.end();
            };
            if (const fs::path root = fs::canonical(folder, error);
                inside(target, root) || inside(root, target) || !linked.insert(target).second)
                entry.disable_recursion_pending();
        }
        if (entry->path().filename() == kSharedEventsFolder)
            entry.disable_recursion_pending();
        if (isWanted(entry->path().filename().native()) && entry->is_regular_file(error))
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

std::vector<fs::path> eventFilesBelow(const fs::path& folder)
{
    return filesBelow(folder, isEventFileName);
}

std::vector<fs::path> wandbFilesBelow(const fs::path& folder)
{
    return filesBelow(folder, isWandbFileName);
}

std::vector<fs::path> listedWandbFiles(const fs::path& processFolder)
{
    constexpr std::size_t kLongestList = std::size_t{1} << 20U;
    std::vector<fs::path> files;
    for (const auto& line : split(readRange(processFolder / kWandbListName, 0, kLongestList), '\n')) {
        if (line.starts_with('/') && isWandbFileName(fs::path(line).filename().native()))
            files.emplace_back(line);
    }
    return files;
}

TrackingFiles TrackingSearch::search()
{
    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    const auto cpuAtStart = cpuTimeOfThread();
    TrackingFiles found;
    for (std::vector<fs::path> folders{{}}; !folders.empty();) {
        const fs::path folder = std::move(folders.back());
        folders.pop_back();
        searchOneFolder(m_folder, folder, found, folders);
    }
    // Over a network, most of a search is waiting.
    const auto end = Clock::now();
    m_due = end + std::max<Clock::duration>({std::chrono::milliseconds(250),
                                             100 * (cpuTimeOfThread() - cpuAtStart), 10 * (end - start)});
    return found;
}

void shareEventFiles(const fs::path& workingFolder, const fs::path& eventsFolder, bool last)
{
    thread_local std::map<fs::path, TrackingSearch> searches;
    TrackingSearch& search = searches.try_emplace(workingFolder, workingFolder).first->second;
    if (!last && !search.isDue())
        return;
    try {
        const TrackingFiles found = search.search();
        const fs::path shared = eventsFolder / kSharedEventsFolder;
        for (const auto& name : found.eventFiles)
            shareFile(workingFolder / name, shared / name);
        std::vector<fs::path> runs = listedWandbFiles(eventsFolder.parent_path());
        std::ranges::copy(found.wandbFiles, std::back_inserter(runs));
        for (const auto& name : runs)
            shareWandbRun(workingFolder / name, shared / name.parent_path().filename() / name.filename());
    } catch (const std::exception&) {
        // The step goes on, and the files in its working folder still come back with that.
        return;
    }
}

} // namespace trainyard
