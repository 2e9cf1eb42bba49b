#include "features/tracking/folder_reader.h"

#include "base/paths.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

// The clock that stamps files runs behind by up to one tick.
constexpr double kTick = 0.01;

double modifiedAt(const fs::path& file)
{
    std::error_code absent;
    const auto time = std::chrono::file_clock::to_sys(fs::last_write_time(file, absent));
    return absent ? 0 : std::chrono::duration<double>(time.time_since_epoch()).count();
}

} // namespace

FolderReader::FolderReader(fs::path workingFolder, fs::path sharedEvents, double since,
                           std::map<std::string, std::uint64_t> cursors)
    : m_workingFolder(std::move(workingFolder)),
      m_sharedEvents(std::move(sharedEvents)),
      m_since(since),
      m_cursors(std::move(cursors)),
      m_search(m_workingFolder)
{
}

FolderReader::Findings FolderReader::read(bool scriptEnded)
{
    Findings findings;
    const auto attempt = [&](const fs::path& path, const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& error) {
            findings.faults.push_back(
                phrase("%1: %2", path.lexically_relative(m_workingFolder), error.what()));
        }
    };
    if (scriptEnded || m_search.isDue())
        search();
    for (const auto& [root, name] : std::exchange(m_unidentified, {}))
        attempt(root / name, std::bind_front(&FolderReader::identify, this, root, name));
    readEvents(findings);
    for (auto& entry : m_databases) {
        attempt(entry.first, [&] {
            std::ranges::move(entry.second.read(scriptEnded), std::back_inserter(findings.runs));
            findings.more = findings.more || entry.second.hasMore();
        });
    }
    for (auto& entry : m_runFolders) {
        attempt(entry.first, [&] {
            if (auto run = entry.second.read(scriptEnded))
                findings.runs.push_back(std::move(*run));
            findings.more = findings.more || entry.second.hasMore();
        });
    }
    for (const auto& run : findings.runs)
        m_mlflowRuns.insert(run.id);
    for (auto& entry : m_mediaFolders) {
        const std::string run = entry.first.parent_path().filename();
        if (!m_mlflowRuns.contains(run))
            continue;
        attempt(entry.first, [&] {
            for (auto& file : entry.second.read(scriptEnded))
                findings.mlflowMedia.push_back({run, std::move(file)});
            findings.more = findings.more || entry.second.hasMore();
        });
    }
    for (auto& entry : m_wandbWriters)
        attempt(*entry.second.copies.begin(),
                [&] { readWandb(entry.first, entry.second, scriptEnded, findings); });
    std::ranges::stable_sort(findings.wandb, {},
                             [](const WandbNews& news) { return news.piece.run.started; });
    // Autologging gives a search's candidates the start time of their parent.
    std::ranges::sort(findings.runs, {},
                      [](const LoggedRun& run) { return std::pair(run.started, run.isChild); });
    return findings;
}

void FolderReader::search()
{
    const auto note = [this](const fs::path& root, const TrackingFiles& found) {
        for (const auto& name : found.eventFiles) {
            if (!m_identified.contains(root / name))
                m_unidentified.emplace(root, name);
        }
        for (const auto& name : found.wandbFiles)
            noteWandbFile(root / name);
    };
    note(m_sharedEvents, TrackingSearch(m_sharedEvents).search());
    const TrackingFiles found = m_search.search();
    note(m_workingFolder, found);
    for (const auto& name : found.databases)
        m_databases.try_emplace(m_workingFolder / name, m_workingFolder / name, m_since);
    for (const auto& name : found.mlflowRuns)
        m_runFolders.try_emplace(m_workingFolder / name, m_workingFolder / name, m_since);
    for (const auto& name : found.mlflowArtifacts)
        m_mediaFolders.try_emplace(m_workingFolder / name, m_workingFolder / name, m_since - kTick);
    for (const auto& path : listedWandbFiles(m_workingFolder.parent_path()))
        noteWandbFile(path);
}

void FolderReader::noteWandbFile(const fs::path& path)
{
    if (modifiedAt(path) >= m_since - kTick)
        m_wandbWriters[phrase("./%1", path.parent_path().filename() / path.filename())].copies.insert(path);
}

void FolderReader::readWandb(const std::string& cursorName, WandbWriter& writer, bool scriptEnded,
                             Findings& findings)
{
    if (writer.isOld)
        return;
    const auto isShared = [this](const fs::path& path) {
        return isWithin(path.native(), m_sharedEvents.native());
    };
    const fs::path path = std::ranges::max(writer.copies, {}, [&](const fs::path& copy) {
        return std::pair(sizeOrZero(copy), !isShared(copy));
    });
    const WandbFile::Place place{path, wandbMediaOf(path), isShared(path) && !scriptEnded};
    WandbFile& file =
        writer.file ? *writer.file : writer.file.emplace(path.filename(), place, m_cursors[cursorName]);
    file.moveTo(place);
    if (auto piece = file.read()) {
        // A copy of an earlier run's folder.
        writer.isOld = piece->run.started > 0 && piece->run.started < m_since && !piece->run.isResumed;
        if (writer.isOld)
            return;
        findings.more = findings.more || piece->more || scriptEnded;
        findings.wandb.push_back({cursorName, std::move(*piece)});
    } else if (scriptEnded) {
        file.finish();
    }
    for (const auto& fault : file.takeFaults())
        findings.faults.push_back(phrase("%1: %2.", path.filename(), fault));
}

void FolderReader::identify(const fs::path& root, const fs::path& name)
{
    const fs::path path = root / name;
    const auto created = EventFile::creationTime(path);
    if (!created) {
        m_unidentified.emplace(root, name);
        return;
    }
    m_identified.insert(path);
    // TensorFlow notes whole seconds.
    const double earliest = *created == std::floor(*created) ? std::floor(m_since) : m_since;
    if (modifiedAt(path) < m_since - kTick || (*created > 0 && *created < earliest))
        return;
    const std::string cursorName =
        *created > 0 ? phrase("./%1 %2", name.filename(), *created) : "./" + name.native();
    m_writers
        .try_emplace({*created, cursorName},
                     Writer{name.parent_path(), {}, EventFile(path, {}, m_cursors[cursorName])})
        .first->second.copies.push_back(path);
}

void FolderReader::readEvents(Findings& findings)
{
    for (auto& [key, writer] : m_writers) {
        try {
            writer.file.moveTo(std::ranges::max(writer.copies, {}, sizeOrZero));
            auto piece = writer.file.read();
            if (!piece)
                continue;
            for (const auto& fault : piece->faults)
                findings.faults.push_back(
                    phrase("%1: %2.", writer.folder / writer.copies.front().filename(), fault));
            // Writers that share a tag are told apart by their folders.
            if (!piece->media.empty() &&
                !std::ranges::all_of(m_writers, [&folder = writer.folder](const auto& other) {
                    return other.second.folder == folder;
                })) {
                for (auto& item : piece->media)
                    item.caption = trimmed(phrase("%1 %2", writer.folder, item.caption));
            }
            findings.more = piece->more;
            findings.events.push_back({key.second, writer.folder, std::move(*piece)});
        } catch (const Error& error) {
            findings.faults.emplace_back(error.what());
        }
        // A later file may resume this one, so it has to wait.
        if (findings.more)
            return;
    }
}

} // namespace trainyard
