#include "workers/python/own_python.h"

namespace trainyard {
namespace {

const std::map<std::string, std::string>& ownFiles()
{
    static const std::map<std::string, std::string> files = {
#include "python_files.inc"
    };
    return files;
}

// Each build has a folder of its own, which appears whole or not at all.
fs::path unpackedPackage(const Environment& caller)
{
    fs::path folder = pythonCache(caller) / "code" / toText(std::hash<std::string>()(jsonText(ownFiles())));
    if (fs::exists(folder))
        return folder;
    fs::create_directories(folder.parent_path());
    const TemporaryPath draft(folder.parent_path());
    for (const auto& [name, text] : ownFiles()) {
        fs::create_directories((draft.path() / name).parent_path());
        replaceFile(draft.path() / name, text);
    }
    std::error_code madeMeanwhile;
    fs::rename(draft.path(), folder, madeMeanwhile);
    return folder;
}

} // namespace

const std::string& ownPythonFile(const std::string& name)
{
    return ownFiles().at(name);
}

PythonRequirements ownRequirements(const std::string& name)
{
    PythonRequirements wanted;
    for (const auto& line : split(ownFiles().at(phrase("requirements/%1.txt", name)), '\n')) {
        if (!line.starts_with('#'))
            wanted.add(line, {});
    }
    return wanted;
}

void writePythonHook(const fs::path& folder, bool forVertex)
{
    for (const auto& [name, text] : ownFiles()) {
        if (!name.starts_with(forVertex ? "hook/" : "hook/sitecustomize.py"))
            continue;
        const fs::path file = folder / fs::path(name).lexically_relative("hook");
        fs::create_directories(file.parent_path());
        writeFile(file, text);
    }
}

Command ownPythonCommand(const fs::path& folder, const std::string& module, const Strings& arguments,
                         Environment variables)
{
    constexpr auto kStart = "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); "
                            "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)";
    Command command{{folder / "bin/python", "-I", "-u", "-c", kStart, unpackedPackage(variables), module},
                    activated(std::move(variables), folder),
                    fs::current_path()};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    return command;
}

} // namespace trainyard
