#include "workers/agent/project_links.h"

#include "base/paths.h"
#include "protocol/working_folder.h"
#include "workers/agent/write_guard.h"

#include <deque>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace trainyard {
namespace {

// At most `limit` and one more.
std::vector<fs::path> namesOfEntries(const fs::path& folder, std::size_t limit = SIZE_MAX)
{
    std::vector<fs::path> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error);
         !error && entry != fs::end(entry) && names.size() <= limit; entry.increment(error))
        names.push_back(entry->path().filename());
    return names;
}

bool isRealFolder(const fs::path& path)
{
    std::error_code absent;
    return fs::is_directory(fs::symlink_status(path, absent));
}

} // namespace

ProjectLinks::ProjectLinks(ProcessSetup setup, fs::path workingFolder)
    : m_setup(std::move(setup)), m_folder(std::move(workingFolder))
{
    const auto held = lock();
    const fs::path project = m_setup.project;
    const fs::path done = fs::path(m_setup.overlayFolder) / "linked";
    if (fs::exists(done))
        return;
    // For paths such as ../data.
    constexpr std::size_t kMostSiblings = 1000;
    for (const auto& name : namesOfEntries(project.parent_path(), kMostSiblings)) {
        std::error_code taken;
        fs::create_symlink(project.parent_path() / name, m_folder.parent_path() / name, taken);
    }
    // Many tools do not walk into a linked folder, so as many as is quick become real ones.
    std::size_t budget = 2000;
    linkEntries({});
    for (std::deque<fs::path> folders{{}}; !folders.empty(); folders.pop_front()) {
        for (const auto& name : namesOfEntries(project / folders.front())) {
            const fs::path inside = folders.front() / name;
            if (!isRealFolder(project / inside))
                continue;
            if (isRealFolder(m_folder / inside)) {
                linkEntries(inside);
            } else if (const auto count = namesOfEntries(project / inside, budget).size();
                       count < budget && isLinkToProject(inside)) {
                budget -= count + 1;
                makeRealFolder(inside);
            } else {
                continue;
            }
            folders.push_back(inside);
        }
    }
    writeFile(done, {});
}

FileDescriptor ProjectLinks::lock() const
{
    fs::create_directories(m_setup.overlayFolder);
    auto file = openFile(fs::path(m_setup.overlayFolder) / "lock", O_WRONLY | O_CREAT);
    ::flock(file.get(), LOCK_EX);
    return file;
}

void ProjectLinks::linkEntries(const fs::path& inside) const
{
    for (const auto& name : namesOfEntries(m_setup.project / inside)) {
        const fs::path link = m_folder / inside / name;
        if (name != "__pycache__" && ::symlink((m_setup.project / inside / name).c_str(), link.c_str()) == 0)
            noteLaidOut(m_folder, link);
    }
}

bool ProjectLinks::isLinkToProject(const fs::path& inside) const
{
    std::error_code notLink;
    const fs::path original = m_setup.project / inside;
    // A link of the project's own leads where the user wants those files.
    return fs::read_symlink(m_folder / inside, notLink) == original && !fs::is_symlink(original, notLink) &&
           !isWithinAny(original.native(), m_setup.direct);
}

void ProjectLinks::makeRealFolder(const fs::path& inside) const
{
    fs::remove(m_folder / inside);
    fs::create_directory(m_folder / inside);
    linkEntries(inside);
}

void ProjectLinks::detach(const std::string& path, bool needsContent) const
{
    const fs::path normal = fs::path(path).lexically_normal();
    if (!isWithin(normal.native(), m_folder.native()))
        return;
    const auto held = lock();
    fs::path inside;
    for (const auto& name : normal.lexically_relative(m_folder)) {
        inside /= name;
        if (!isLinkToProject(inside))
            continue;
        const fs::path original = m_setup.project / inside;
        if (fs::is_directory(original)) {
            makeRealFolder(inside);
        } else if (fs::is_regular_file(original)) {
            fs::remove(m_folder / inside);
            if (needsContent) {
                cloneFile(original, m_folder / inside);
                noteLaidOut(m_folder, m_folder / inside);
            } else {
                writeFile(m_folder / inside, {}, static_cast<unsigned>(fs::status(original).permissions()));
            }
        }
    }
}

void ProjectLinks::prepareFor(const SystemCall& call) const
{
    if (!changesFiles(call))
        return;
    const bool discards =
        call.effect == Effect::Remove || (call.effect == Effect::Open && (call.flags & O_TRUNC) != 0);
    const bool onlyNames = call.effect == Effect::MakeFolder || call.effect == Effect::MakeEntry;
    detach(onlyNames ? fs::path(call.path).parent_path().native() : call.path, !discards);
    detach(fs::path(call.target).parent_path(), true);
}

} // namespace trainyard
