#include "launch/depot_mirror.h"

#include "protocol/node_files.h"

namespace trainyard {
namespace {

constexpr std::size_t kReportBytesAtOnce = std::size_t{8} << 20U;

// Moves what `to` lacks.
void mergeInto(const fs::path& from, const fs::path& to)
{
    if (!fs::exists(fs::symlink_status(to))) {
        fs::rename(from, to);
    } else if (fs::is_directory(fs::symlink_status(from)) && fs::is_directory(fs::symlink_status(to))) {
        for (const auto& entry : std::vector<fs::path>(fs::directory_iterator(from), {}))
            mergeInto(entry, to / entry.filename());
    }
}

// Whoever sees an end recorded here finds all that came before it.
bool isRecord(const FileStamp& file)
{
    return file.name.ends_with(".agent") || file.name.ends_with(".record");
}

} // namespace

bool DepotMirror::fetchReports(Depot& depot)
{
    const std::string reports = phrase("%1/%2", m_job, kReportsFolder);
    auto files = depot.list(reports);
    std::ranges::stable_sort(files, {}, isRecord);
    bool news = false;
    for (const auto& file : files) {
        if (file.name.empty() ||
            !(std::isdigit(static_cast<unsigned char>(file.name[0])) || file.name.starts_with("node-")))
            continue;
        const fs::path copy = pathInside(m_local, file.name);
        const std::string name = phrase("%1/%2", reports, file.name);
        // The only one that is written anew each time.
        if (file.name.ends_with(".hypertune")) {
            if (m_rewritten[file.name] != file)
                replaceFile(copy, depot.read(name, 0, kReportBytesAtOnce));
            m_rewritten[file.name] = file;
            continue;
        }
        for (std::uint64_t have = sizeOrZero(copy); have < file.size;) {
            const std::string bytes =
                depot.read(name, have, std::min<std::uint64_t>(file.size - have, kReportBytesAtOnce));
            if (bytes.empty())
                break;
            fs::create_directories(copy.parent_path());
            appendToFile(copy, bytes);
            have += bytes.size();
            news = true;
        }
    }
    return news;
}

void DepotMirror::fetchCheckpoints(const std::vector<Depot*>& depots, const fs::path& folder, bool all)
{
    const std::string theirs = phrase("%1/%2", m_job, kCheckpointsFolder);
    std::map<std::string, std::pair<FileStamp, Depot*>> newest;
    for (Depot* depot : depots) {
        for (const auto& file : depot->list(theirs)) {
            // replaceFile's drafts are about to go.
            if (file.name.starts_with(".trainyard-"))
                continue;
            if (auto& known = newest[file.name]; !known.second || known.first.modified < file.modified)
                known = {file, depot};
        }
    }
    if (newest.empty())
        return;
    const TemporaryPath draft(m_local);
    for (const auto& [name, found] : newest) {
        if (const FileStamp& have = m_checkpoints[name];
            have == found.first || (!all && have.modified > found.first.modified))
            continue;
        const fs::path fetched = pathInside(draft.path(), name);
        fs::create_directories(fetched.parent_path());
        if (!found.second->get(phrase("%1/%2", theirs, name), fetched))
            return;
        // One that is being written, such as a log, must not hold the others back.
        if (sizeOrZero(fetched) != found.first.size)
            fs::remove(fetched);
    }
    for (const auto& file : stampsBelow(draft.path())) {
        fs::create_directories((folder / file.name).parent_path());
        fs::rename(draft.path() / file.name, folder / file.name);
        m_checkpoints[file.name] = newest.at(file.name).first;
    }
    for (const auto& file : stampsBelow(folder)) {
        if (all && !newest.contains(file.name)) {
            fs::remove(folder / file.name);
            m_checkpoints.erase(file.name);
        }
    }
}

void DepotMirror::fetchMade(Depot& depot, const std::string& name) const
{
    const TemporaryPath draft(m_local);
    if (!depot.get(phrase("%1/%2", m_job, name), draft.path()) || !fs::is_directory(draft.path()))
        return;
    // Storing an output follows links, which must not lead to this machine's files.
    for (const auto& entry : fs::recursive_directory_iterator(draft.path())) {
        if (entry.is_symlink())
            throw badInput(phrase("Its output %1 is a link.", entry.path().filename()));
    }
    mergeInto(draft.path(), m_local / name);
}

} // namespace trainyard
