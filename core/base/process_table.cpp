#include "base/process_table.h"

#include "base/files.h"
#include "base/text.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <map>
#include <sstream>

#include <unistd.h>

namespace trainyard {
namespace {

// The fields of /proc/PID/stat that follow the program's name, which may itself hold spaces and brackets.
constexpr std::size_t kStateField = 0;
constexpr std::size_t kParentField = 1;
constexpr std::size_t kCpuTimeFields = 11; // user and system, then the same of ended children
constexpr std::size_t kThreadsField = 17;
constexpr std::size_t kStartTimeField = 19;
constexpr std::size_t kResidentPagesField = 21;

Strings statFields(int pid)
{
    const std::string stat = readProcFile(pid, "stat");
    const auto nameEnd = stat.rfind(") ");
    return nameEnd == std::string::npos ? Strings() : split(std::string_view(stat).substr(nameEnd + 2), ' ');
}

std::vector<int> allProcesses()
{
    std::vector<int> pids;
    for (const auto& entry : fs::directory_iterator("/proc")) {
        if (const auto pid = parseInteger(entry.path().filename().native()))
            pids.push_back(static_cast<int>(*pid));
    }
    return pids;
}

// From a line of /proc/net/tcp, as /proc/PID/fd names it.
std::string socketOnLine(const std::string& line)
{
    std::istringstream fields(line);
    std::string inode;
    for (int field = 0; field < 10; ++field)
        fields >> inode;
    return phrase("socket:[%1]", inode);
}

std::string socketName(int port, int peerPort)
{
    std::array<char, 32> ends{};
    std::snprintf(ends.data(), ends.size(), "0100007F:%04X 0100007F:%04X", port, peerPort);
    std::ifstream table("/proc/net/tcp");
    for (std::string line; std::getline(table, line);) {
        if (line.find(ends.data()) != std::string::npos)
            return socketOnLine(line);
    }
    return {};
}

Strings openFilesOf(int pid)
{
    Strings names;
    std::error_code error;
    for (fs::directory_iterator file(phrase("/proc/%1/fd", pid), error); file != fs::directory_iterator();
         file.increment(error))
        names.push_back(fs::read_symlink(*file, error));
    return names;
}

} // namespace

std::string readProcFile(int pid, std::string_view name)
{
    try {
        return readFile(phrase("/proc/%1/%2", pid, name));
    } catch (const Error&) {
        return {};
    }
}

std::map<std::string, std::string> variablesOf(int pid)
{
    std::map<std::string, std::string> variables;
    for (const auto& assignment : split(readProcFile(pid, "environ"), '\0')) {
        if (const auto equals = assignment.find('='); equals != std::string::npos)
            variables.emplace(assignment.substr(0, equals), assignment.substr(equals + 1));
    }
    return variables;
}

std::optional<ProcessState> stateOf(int pid)
{
    const Strings fields = statFields(pid);
    if (fields.size() <= kStartTimeField || fields[kStateField] == "Z" || fields[kStateField] == "X")
        return std::nullopt;
    const auto number = [&](std::size_t field) { return parseInteger(fields[field]).value_or(0); };
    return ProcessState{std::string(trimmed(readProcFile(pid, "comm"))), fields[kStateField] == "R",
                        static_cast<int>(number(kParentField)), static_cast<int>(number(kThreadsField)),
                        number(kStartTimeField)};
}

std::string processIdentity(int pid)
{
    static const std::string boot(trimmed(readFile("/proc/sys/kernel/random/boot_id")));
    const Strings fields = statFields(pid);
    if (fields.size() <= kStartTimeField || fields[kStateField] == "Z" || fields[kStateField] == "X")
        return {};
    return phrase("%1/%2", boot, fields[kStartTimeField]);
}

std::vector<int> descendantsOf(int pid)
{
    std::multimap<std::int64_t, int> children;
    for (const int process : allProcesses()) {
        if (const Strings fields = statFields(process); fields.size() > kParentField)
            children.emplace(parseInteger(fields[kParentField]).value_or(0), process);
    }
    std::vector<int> family{pid};
    for (std::size_t next = 0; next < family.size(); ++next) {
        while (const auto child = children.extract(family[next]))
            family.push_back(child.mapped());
    }
    family.erase(family.begin());
    return family;
}

std::vector<int> processesWithVariable(const std::string& assignment)
{
    std::vector<int> found;
    for (const int pid : allProcesses()) {
        if (contains(split(readProcFile(pid, "environ"), '\0'), assignment))
            found.push_back(pid);
    }
    return found;
}

ProcessUsage usageOf(int pid)
{
    const Strings fields = statFields(pid);
    if (fields.size() <= kResidentPagesField)
        return {};
    const auto number = [&](std::size_t field) { return parseNumber(fields[field]).value_or(0); };
    const auto seconds = [&](std::size_t field) {
        return (number(field) + number(field + 1)) / static_cast<double>(::sysconf(_SC_CLK_TCK));
    };
    return {seconds(kCpuTimeFields), seconds(kCpuTimeFields + 2),
            number(kResidentPagesField) * static_cast<double>(::sysconf(_SC_PAGESIZE))};
}

std::set<std::string> listeningSocketsOf(int pid)
{
    constexpr std::string_view kNoPeerAndListening = ":0000 0A ";
    const Strings open = openFilesOf(pid);
    std::set<std::string> sockets;
    if (std::ranges::none_of(open, [](const std::string& name) { return name.starts_with("socket:"); }))
        return sockets;
    for (const char* table : {"net/tcp", "net/tcp6"}) {
        std::ifstream lines(phrase("/proc/%1/%2", pid, table));
        std::string line;
        // After the heading, those that listen come first. A busy host has very many of the others.
        std::getline(lines, line);
        while (std::getline(lines, line) && line.find(kNoPeerAndListening) != std::string::npos) {
            if (contains(open, socketOnLine(line)))
                sockets.insert(socketOnLine(line));
        }
    }
    return sockets;
}

std::optional<int> processOnLocalPort(int port, int peerPort)
{
    const std::string socket = socketName(port, peerPort);
    for (const int pid : socket.empty() ? std::vector<int>() : allProcesses()) {
        if (contains(openFilesOf(pid), socket))
            return pid;
    }
    return std::nullopt;
}

} // namespace trainyard
