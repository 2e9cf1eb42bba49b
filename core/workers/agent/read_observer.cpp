#include "workers/agent/read_observer.h"

#include "base/paths.h"

#include <cstring>
#include <deque>

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr std::size_t kMostObservedFiles = 1'000'000;
// Hashing each file of a data set would slow its first epoch.
constexpr std::size_t kMostHashedFiles = 2000;
constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20U;

bool mentions(const std::string& text, const Strings& parts)
{
    return std::ranges::any_of(parts,
                               [&](const std::string& part) { return text.find(part) != std::string::npos; });
}

// Installed software is much, and is seldom rewritten with the same bytes.
bool isInstalled(const std::string& path)
{
    static const Strings signs = {"/lib/", "/lib64/", "/bin/", "/usr/share/"};
    return mentions(path, signs);
}

// The desktop's, the name service's and the GPU driver's, which libraries ask in passing.
bool isSystemSocket(const std::string& path)
{
    static const Strings names = {"/nscd/", "/systemd/", "/sss/",   "/nslcd/", "winbind", "dbus",
                                  "/bus",   "X11",       "wayland", "nvidia",  "/dev/log"};
    return mentions(path, names);
}

int processOfThread(int thread)
{
    const std::string status = readFile(phrase("/proc/%1/status", thread));
    return std::stoi(status.substr(status.find("Tgid:") + std::string_view("Tgid:").size()));
}

} // namespace

ReadObserver::ReadObserver(const ProcessSetup& setup) : m_observesReads(setup.watch == Watch::Reads)
{
    for (const auto& folder : setup.unobserved)
        m_unobserved.insert(m_unobserved.end(), {folder, fs::weakly_canonical(folder)});
    m_seen.listened.insert(setup.enginePort);
    m_seen.listened.erase(0);
}

// Empty unless the path leads out of the step's own folders. Only the step's own links are followed, since
// they are gone by the next run; the others have to be followed anew at each check.
std::string ReadObserver::outsidePath(const std::string& path) const
{
    constexpr int kMostLinks = 40;
    // Most paths are plain, and far from any link of the step's.
    const bool plain = m_madeLinks.empty() && !path.ends_with('/') && path.find("//") == std::string::npos &&
                       path.find("/./") == std::string::npos && !path.ends_with("/.") &&
                       !isWithinAny(path, m_unobserved);
    const Strings words = plain ? Strings() : split(path, '/');
    std::deque<std::string> rest(words.begin(), words.end());
    std::string reached = plain ? path : "";
    for (int links = 0; !rest.empty() && links < kMostLinks;) {
        const std::string name = std::move(rest.front());
        rest.pop_front();
        if (name.empty() || name == ".")
            continue;
        if (name == ".." && isWithinAny(reached, m_unobserved)) {
            reached.resize(reached.rfind('/'));
            continue;
        }
        const bool inside = isWithinAny(reached, m_unobserved);
        reached += "/" + name;
        std::error_code notLink;
        const std::string target =
            inside || m_madeLinks.contains(reached) ? fs::read_symlink(reached, notLink).native() : "";
        if (target.empty())
            continue;
        ++links;
        const Strings ahead = split(target, '/');
        rest.insert(rest.begin(), ahead.begin(), ahead.end());
        reached.resize(target.starts_with('/') ? 0 : reached.rfind('/'));
    }
    static const Strings system = {"/proc", "/sys", "/dev"};
    // Python checks a compiled module against its source, which is observed.
    if (isWithinAny(reached, m_unobserved) ||
        (isWithinAny(reached, system) && !isWithin(reached, "/dev/shm")) ||
        reached.find("/__pycache__") != std::string::npos)
        return {};
    return reached;
}

// The same, but for a link itself rather than what it leads to.
std::string ReadObserver::entryPath(const std::string& path) const
{
    const fs::path entry = path.substr(0, path.find_last_not_of('/') + 1);
    const std::string folder = outsidePath(entry.parent_path());
    return folder.empty() ? folder : folder + "/" + entry.filename().native();
}

bool ReadObserver::isInOwnFolder(const std::string& path) const
{
    for (auto end = path.size(); end > 0 && end != std::string::npos; end = path.rfind('/', end - 1)) {
        if (m_madeFolders.contains(path.substr(0, end)))
            return true;
    }
    return false;
}

// Null for what the command has made itself.
FileState* ReadObserver::record(const std::string& path, bool reads)
{
    if (path.empty() || !m_seen.gap.empty() || m_history[path].replaced)
        return nullptr;
    const auto [entry, isNew] = m_seen.files.try_emplace(path);
    FileState& state = entry->second;
    std::uint64_t size = 0;
    if (isNew)
        state = stateOfPath(path, &size);
    if (m_seen.files.size() > kMostObservedFiles)
        noteGap(phrase("it read more than %1 files", kMostObservedFiles));
    // With a hash, a file that is written again with the same bytes is no change.
    const bool worthHashing = reads && !isInstalled(path) && m_hashedBytes + size <= 64 * kMegabyte &&
                              m_hashedFiles < kMostHashedFiles;
    if (isNew && state.isFile() && (worthHashing || (state.recent && size <= 256 * kMegabyte))) {
        state.content = contentHash(path);
        m_hashedBytes += size;
        ++m_hashedFiles;
    }
    state.timed = state.timed || !reads;
    return &state;
}

void ReadObserver::noteRead(const std::string& path)
{
    const FileState* state = record(path, true);
    if (!state)
        return;
    History& history = m_history[path];
    history.read = true;
    if (history.amended && !isInOwnFolder(path))
        noteGap(phrase("it read %1 after adding to it", path));
    if (state->shape.ends_with("pipe") && !isInOwnFolder(path))
        noteGap(phrase("it read from the pipe %1", path));
}

void ReadObserver::noteOpen(const std::string& path, int flags)
{
    const bool writes = (flags & O_ACCMODE) != O_RDONLY;
    if (path.empty() || (flags & O_TMPFILE) == O_TMPFILE)
        return;
    if ((flags & (O_PATH | O_DIRECTORY)) != 0) {
        record(path, false);
    } else if ((flags & O_CREAT) != 0 && (flags & O_EXCL) != 0) {
        // It fails on a file that exists, and so learns of it.
        if (stateOfPath(path).isAbsent())
            m_history[path].replaced = true;
        else
            noteRead(path);
    } else if (writes && (flags & O_TRUNC) != 0) {
        m_history[path].replaced = true;
    } else if ((flags & O_ACCMODE) == O_WRONLY) {
        m_history[path].amended = true;
    } else {
        noteRead(path);
    }
}

void ReadObserver::noteRemoval(const std::string& path)
{
    // The call may fail, and leave the file to be read.
    std::error_code absent;
    if (::access(fs::path(path).parent_path().c_str(), W_OK) == 0 &&
        !fs::is_directory(fs::symlink_status(path, absent)))
        m_history[path].replaced = true;
}

void ReadObserver::noteListing(const SystemCall& call)
{
    if (isPackageFolder(call.path) && !m_seen.packages.contains(call.path))
        m_seen.packages[call.path] =
            packagesIn(call.path, phrase("/proc/%1/fd/%2", call.pid, call.arguments[0]));
    const std::string path = m_observesReads ? outsidePath(call.path) : "";
    if (FileState* state = record(path, true); state && state->content.empty()) {
        state->content = listingHash(path);
        m_history[path].read = true;
    }
}

// The kernel opens a script's interpreter without a further call.
void ReadObserver::noteProgram(const std::string& path, int depth)
{
    noteRead(outsidePath(path));
    if (depth > 4 || ::access(path.c_str(), R_OK) != 0)
        return;
    const std::string head = readRange(path, 0, 256);
    const std::string_view line = head.starts_with("#!") ? trimmed(std::string_view(head).substr(2)) : "";
    if (line.starts_with('/'))
        noteProgram(std::string(line.substr(0, line.find_first_of(" \t\n"))), depth + 1);
}

void ReadObserver::noteConnection(const SystemCall& call)
{
    sockaddr_storage address{};
    call.bytesAt(call.arguments[1], std::min<std::size_t>(call.arguments[2], sizeof address - 1))
        .copy(reinterpret_cast<char*>(&address), sizeof address);
    std::array<char, INET6_ADDRSTRLEN> host{};
    if (address.ss_family == AF_INET || address.ss_family == AF_INET6) {
        const auto& four = reinterpret_cast<const sockaddr_in&>(address);
        const auto& six = reinterpret_cast<const sockaddr_in6&>(address);
        ::inet_ntop(address.ss_family,
                    address.ss_family == AF_INET ? static_cast<const void*>(&four.sin_addr) : &six.sin6_addr,
                    host.data(), host.size());
        // Looking a name up asks port 53, and tries routes with port 0.
        if (const int port = ntohs(four.sin_port); port != 0 && port != 53)
            m_seen.connections[phrase("%1:%2", host.data(), port)] = port;
    } else if (address.ss_family == AF_UNIX) {
        const std::string socket = reinterpret_cast<const sockaddr_un&>(address).sun_path;
        if (mentions(socket, {"docker", "podman", "containerd"}))
            noteGap("it handed work to a container runtime");
        else if (socket.starts_with('/') && !outsidePath(socket).empty() && !isSystemSocket(socket) &&
                 !isInOwnFolder(socket) && !stateOfPath(socket).isAbsent())
            m_seen.connections[socket] = 0;
    }
}

void ReadObserver::noteServer(const SystemCall& call)
{
    constexpr long kPidfdOpen = 434;
    constexpr long kPidfdGetfd = 438;
    const FileDescriptor process(static_cast<int>(::syscall(kPidfdOpen, processOfThread(call.pid), 0)));
    const FileDescriptor socket(
        static_cast<int>(::syscall(kPidfdGetfd, process.get(), call.arguments[0], 0)));
    sockaddr_storage address{};
    socklen_t size = sizeof address - 1;
    if (::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size) != 0)
        return;
    if (address.ss_family == AF_INET || address.ss_family == AF_INET6)
        m_seen.listened.insert(ntohs(reinterpret_cast<const sockaddr_in&>(address).sin_port));
    else if (address.ss_family == AF_UNIX)
        m_ownSockets.emplace(reinterpret_cast<const sockaddr_un&>(address).sun_path);
}

void ReadObserver::note(const SystemCall& call)
{
    if (call.effect == Effect::List) {
        noteListing(call);
        return;
    }
    if (!m_observesReads)
        return;
    if (call.unreadable)
        noteGap("one of its processes did not let itself be observed");
    const std::string path = outsidePath(call.path);
    switch (call.effect) {
    case Effect::Open:
        noteOpen(path, call.flags);
        break;
    case Effect::Look:
        record(path, false);
        break;
    case Effect::Run:
        noteProgram(call.path, 0);
        break;
    case Effect::MakeFolder:
        if (!path.empty() && stateOfPath(path).isAbsent()) {
            m_madeFolders.insert(path);
            m_history[path].amended = true;
        }
        break;
    case Effect::MakeEntry:
        if (!path.empty() && stateOfPath(path).isAbsent()) {
            m_madeLinks.insert(path);
            m_history[path].replaced = true;
        } else {
            record(path, false);
        }
        break;
    case Effect::Remove:
        noteRemoval(entryPath(call.path));
        break;
    case Effect::Rename:
    case Effect::Link:
        noteRead(path);
        m_madeLinks.insert(entryPath(call.target));
        m_history[entryPath(call.target)].replaced = true;
        break;
    case Effect::Connect:
        noteConnection(call);
        break;
    case Effect::Listen:
        noteServer(call);
        break;
    case Effect::Unseen:
        noteGap(
            "it used a container, io_uring or a program for another processor, whose reads cannot be seen");
        break;
    case Effect::Truncate:
        m_history[path].amended = true;
        break;
    default:
        break;
    }
}

void ReadObserver::noteGap(const std::string& reason)
{
    if (m_seen.gap.empty())
        m_seen.gap = reason;
}

Observations ReadObserver::finish()
{
    // The command's own processes talk through these, as W&B's client does with its helpers.
    for (const auto& socket : m_ownSockets) {
        m_seen.connections.erase(socket);
        m_seen.files.erase(socket);
    }
    // Only folders that are gone again were temporary.
    std::erase_if(m_madeFolders, [](const std::string& folder) { return !stateOfPath(folder).isAbsent(); });
    std::erase_if(m_seen.files, [&](const auto& file) {
        // Resolving the working folder's path looks at these.
        const auto leadsToOwn = [&](const std::string& own) { return isWithin(own, file.first); };
        return isInOwnFolder(file.first) ||
               (file.second.content.empty() && std::ranges::any_of(m_unobserved, leadsToOwn));
    });
    for (auto& [path, state] : m_seen.files) {
        const History& history = m_history[path];
        if (!history.read && (history.replaced || history.amended)) {
            // It only checked for a file that it went on to write. The result stands as long as that file
            // does.
            state = stateOfPath(path);
            state.recent = false;
        } else if (m_seen.gap.empty() && !stillHolds(path, state)) {
            noteGap(phrase("%1 changed while it ran", path));
        }
    }
    if (!m_seen.gap.empty())
        m_seen.files.clear();
    return std::move(m_seen);
}

} // namespace trainyard
