#include "launch/depot_mirror.h"

#include "protocol/node_files.h"
#include "qt/tr.h"

#include <fstream>

namespace trainyard {
namespace {

constexpr std::size_t kReportBytesAtOnce = std::size_t{8} << 20U;

bool haveSameContent(const fs::path& one, const fs::path& other)
{
    return fs::is_regular_file(one) && fs::is_regular_file(other) &&
           fs::file_size(one) == fs::file_size(other) &&
           std::equal(std::istreambuf_iterator(std::ifstream(one).rdbuf()), {},
                      std::istreambuf_iterator(std::ifstream(other).rdbuf()));
}

// Moves what `to` lacks, and gives what it has with other content to `clash`.
void mergeInto(const fs::path& from, const fs::path& to, const std::function<void(const fs::path&)>& clash)
{
    if (!fs::exists(fs::symlink_status(to))) {
        fs::rename(from, to);
    } else if (fs::is_directory(fs::symlink_status(from)) && fs::is_directory(fs::symlink_status(to))) {
        for (const auto& entry : std::vector<fs::path>(fs::directory_iterator(from), {}))
            mergeInto(entry, to / entry.filename(), clash);
    } else if (!haveSameContent(from, to)) {
        clash(from);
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
    std::map<std::string, std::string> places;
    for (Depot* depot : depots) {
        auto files = depot->list(theirs);
        const std::size_t own = files.size();
        const std::string further = phrase("%1/%2", m_job, kNodeCheckpointsFolder);
        if (m_nodesHaveOwnCheckpoints)
            std::ranges::move(depot->list(further), std::back_inserter(files));
        for (std::size_t seen = 0; auto& file : files) {
            const std::string place = phrase("%1/%2", seen < own ? theirs : further, file.name);
            if (seen++ >= own)
                file.name.erase(0, file.name.find('/') + 1);
            // replaceFile's drafts are about to go.
            if (file.name.starts_with(".trainyard-"))
                continue;
            if (auto& known = newest[file.name]; !known.second || known.first.modified < file.modified)
                std::tie(known, places[file.name]) = std::pair(std::pair(file, depot), place);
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
        if (!found.second->get(places.at(name), fetched))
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

void DepotMirror::fetchMade(Depot& depot, const std::string& name, int node) const
{
    const TemporaryPath draft(m_local);
    fs::create_directory(draft.path());
    for (const auto& [own, made] : depot.getMade(phrase("%1/%2", m_job, name), draft.path())) {
        if (!fs::is_directory(made))
            continue;
        // Storing an output follows links, which must not lead to this machine's files.
        for (const auto& entry : fs::recursive_directory_iterator(made)) {
            if (entry.is_symlink())
                throw Error(ErrorCode::Forbidden,
                            phrase("Its output %1 is a link.", entry.path().filename()));
        }
        Strings clashes;
        const std::string aside = phrase("node-%1/%2", std::max(own, node), name);
        mergeInto(made, m_local / name, [&, &root = made](const fs::path& file) {
            const fs::path kept =
                m_local / kFilesFolder / aside / clashes.emplace_back(file.lexically_relative(root));
            fs::create_directories(kept.parent_path());
            removeTree(kept);
            fs::rename(file, kept);
        });
        if (!clashes.empty())
            noteTargetWarning(m_local,
                              Tr::tr("Several nodes wrote %1, with different content. The first node's "
                                     "counts, and another's is among the step's files, in %2.",
                                     shortened(join(clashes), 200), aside));
    }
}

void noteTargetWarning(const fs::path& attempt, const std::string& warning)
{
    const std::string line = replaced(warning, "\n", " ") + "\n";
    if (readRange(attempt / kTargetWarningsFile, 0, SIZE_MAX).find(line) == std::string::npos)
        appendToFile(attempt / kTargetWarningsFile, line);
}

} // namespace trainyard
