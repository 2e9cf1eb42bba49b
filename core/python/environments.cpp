#include "python/environments.h"

#include "protocol/turn_to_make.h"
#include "python/uv.h"

#include <algorithm>

namespace trainyard {
namespace {

// The agent has no library for digests. A folder also holds the text that it is named after.
std::string nameAfter(const std::string& text)
{
    return toText(std::hash<std::string>()(text));
}

fs::path lockFileOf(PythonRequirements wanted, const Environment& caller)
{
    // The order of indexes matters, and that of packages does not.
    const auto packages =
        std::ranges::stable_partition(wanted.lines, [](const auto& line) { return line.starts_with('-'); });
    std::ranges::sort(packages);
    return pythonCache(caller) / "locks" /
           (nameAfter(jsonText(Json::array({wanted, Uv(caller, false).sources()}))) + ".txt");
}

// Makes .venv, for which uv finds or downloads a Python. Returns its version, such as 3.12.
std::string choosePython(const PythonRequirements& wanted, const Uv& uv, const fs::path& folder)
{
    const auto make = [&](const std::string& request) {
        Strings arguments{"venv", "--quiet", ".venv"};
        if (!request.empty())
            arguments.push_back("--python=" + request);
        uv.run(arguments, folder, "There is no Python for these requirements.");
    };
    try {
        make(wanted.python);
    } catch (const Error&) {
        if (!wanted.anyPython)
            throw;
        make("");
    }
    return fs::directory_iterator(folder / ".venv/lib")
        ->path()
        .filename()
        .native()
        .substr(std::string_view("python").size());
}

std::string resolve(const PythonRequirements& wanted, const Uv& uv, const fs::path& folder)
{
    constexpr auto kComplaint = "The requirements cannot be met.";
    for (const auto& [name, text] : wanted.project)
        writeFile(folder / fs::path(name).filename(), text);
    std::string lock = std::string(kLockHeading) + choosePython(wanted, uv, folder) + "\n";
    Strings arguments{"export", "--no-hashes", "--no-dev", "--no-emit-local", "--emit-index-url"};
    if (wanted.project.empty()) {
        writeFile(folder / "requirements.txt", join(wanted.lines, "\n"));
        writeFile(folder / "constraints.txt", join(wanted.constraints, "\n"));
        arguments = {"pip", "compile", "requirements.txt", "--constraints=constraints.txt"};
    }
    arguments.insert(arguments.end(), {"--python=.venv/bin/python", "--quiet", "--no-header", "--no-annotate",
                                       "-o", "resolved"});
    uv.run(arguments, folder, kComplaint);

    for (const auto& line : wanted.lines) {
        if (line.starts_with('#') ||
            (line.starts_with('-') && !line.starts_with("-e") && !line.starts_with("--ed")))
            lock += line + "\n";
    }
    for (const auto& line : split(readRange(folder / "resolved", 0, std::string::npos), '\n')) {
        // The machine that builds the environment may have a mirror of the default index.
        if (!line.empty() && !line.starts_with("--index-url"))
            lock += line + "\n";
    }
    for (const auto& line : wanted.withoutDependencies) {
        if (!lockedVersions(lock).contains(packageNameIn(line)))
            lock += line + "\n";
    }
    return lock;
}

} // namespace

fs::path pythonCache(const Environment& caller)
{
    const auto valueOf = [&](const char* name) {
        return fs::path(caller.contains(name) ? caller.at(name) : environmentValue(name));
    };
    const fs::path chosen = valueOf("XDG_CACHE_HOME");
    if (!chosen.is_absolute() && !valueOf("HOME").is_absolute())
        throw badInput("Set HOME or XDG_CACHE_HOME: Python environments are kept there.");
    return (chosen.is_absolute() ? chosen : valueOf("HOME") / ".cache") / "trainyard/python-1";
}

std::string rememberedLock(const PythonRequirements& wanted, const Environment& caller)
{
    return readRange(lockFileOf(wanted, caller), 0, std::string::npos);
}

std::string lockRequirements(const PythonRequirements& wanted, const Environment& caller)
{
    const fs::path file = lockFileOf(wanted, caller);
    if (!fs::exists(file)) {
        const FileDescriptor turn = turnToMake(file);
        const TemporaryPath folder(file.parent_path());
        fs::create_directory(folder.path());
        if (!fs::exists(file))
            replaceFile(file, resolve(wanted, Uv(caller, false), folder.path()), 0600);
    }
    return readFile(file);
}

fs::path environmentFolder(const std::string& lock, const Environment& caller)
{
    return pythonCache(caller) / "environments" / nameAfter(lock);
}

bool isBuilt(const std::string& lock, const Environment& caller)
{
    const fs::path folder = environmentFolder(lock, caller);
    return readRange(folder / kLockFile, 0, std::string::npos) == lock && fs::exists(folder / "bin/python");
}

fs::path providePython(const std::string& lock, const Environment& caller)
{
    fs::path folder = environmentFolder(lock, caller);
    if (isBuilt(lock, caller))
        return folder;
    const FileDescriptor turn =
        turnToMake(folder, "Waiting for another process that builds this Python environment.");
    if (isBuilt(lock, caller))
        return folder;

    // An environment cannot be moved, so it is built in place, and gets its lock last.
    auto versions = lockedVersions(lock);
    logLine(phrase("Building a Python %1 environment in %2.", versions["python"], folder));
    removeTree(folder);
    const Uv uv(caller, true);
    uv.run({"venv", "--quiet", "--no-project", "--python=" + versions["python"], folder},
           folder.parent_path(), phrase("There is no Python %1 here.", versions["python"]));
    writeFile(folder / "wanted.txt", lock, 0600);
    uv.run({"pip", "sync", "--allow-empty-requirements", "--python=bin/python", "wanted.txt"}, folder,
           "The Python packages cannot be installed.");
    fs::rename(folder / "wanted.txt", folder / kLockFile);
    return folder;
}

Environment downloadSettings(Environment variables)
{
    std::erase_if(variables, [](const auto& variable) {
        const std::string name = lowered(variable.first);
        return !contains(Strings{"path", "home", "lang", "netrc", "tmpdir", "requests_ca_bundle"}, name) &&
               !name.ends_with("_proxy") &&
               !contains(Strings{"uv", "pip", "hf", "ssl", "xdg", "pyenv"}, split(name, '_').front());
    });
    return variables;
}

Environment activated(Environment variables, const fs::path& folder)
{
    variables["PATH"] =
        phrase("%1:%2", folder / "bin", variables.emplace("PATH", "/usr/bin:/bin").first->second);
    variables["VIRTUAL_ENV"] = folder;
    // These would take another Python's library, or have pip install elsewhere.
    for (const auto* name : {"PYTHONHOME", "PIP_USER", "PIP_TARGET", "PIP_PREFIX"})
        variables.erase(name);
    return variables;
}

} // namespace trainyard
