#include "features/tracking/folder_reader.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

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
    };
    note(m_sharedEvents, TrackingSearch(m_sharedEvents).search());
    const TrackingFiles found = m_search.search();
    note(m_workingFolder, found);
    for (const auto& name : found.databases)
        m_databases.try_emplace(m_workingFolder / name, m_workingFolder / name, m_since);
    for (const auto& name : found.mlflowRuns)
        m_runFolders.try_emplace(m_workingFolder / name, m_workingFolder / name, m_since);
}

void FolderReader::identify(const fs::path& root, const fs::path& name)
{
    // The clock that stamps files runs behind by up to one tick.
    constexpr double kTick = 0.01;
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
