#include "support/sandbox.h"

#include "base/process_table.h"

#include <QProcess>

#include <csignal>

namespace trainyard {

Json Finished::json() const
{
    Json value = Json::parse(out, nullptr, false);
    if (value.is_discarded())
        qFatal("Expected JSON, got exit code %d with: %s%s", exitCode, out.c_str(), err.c_str());
    return value;
}

fs::path sourceFolder()
{
    return TRAINYARD_SOURCE_FOLDER;
}

Sandbox::Sandbox()
    : environment(currentEnvironment()),
      m_temporary(fs::canonical(fs::temp_directory_path())),
      m_folder(m_temporary.path() / "José's [project]")
{
    fs::create_directories(m_folder);
    workspace = m_temporary.path() / "it's a [workspace]";
    environment["TRAINYARD_CPUS"] = "2";
    environment["TRAINYARD_STRICT_CONTRACT"] = "1";
    environment["MLFLOW_DISABLE_TELEMETRY"] = environment["MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT"] = "true";
    for (const auto* name :
         {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "MLFLOW_TRACKING_URI", "MLFLOW_TRACKING_TOKEN"})
        environment.erase(name);
}

Sandbox::~Sandbox()
{
    if (enginePid() == 0)
        return;
    // A failed test must not leave steps behind.
    for (const auto& run : Json::parse(trainyard({"runs", "list", "--json"}).out, nullptr, false)) {
        if (member(run, "state") == "running")
            trainyard({"runs", "cancel", run.at("id")});
    }
    trainyard({"engine", "stop"});
}

fs::path Sandbox::write(const std::string& name, std::string_view content) const
{
    fs::create_directories(path(name).parent_path());
    writeFile(path(name), content);
    return path(name);
}

void Sandbox::replaceIn(const std::string& name, std::string_view from, std::string_view to) const
{
    const std::string text = readFile(path(name));
    if (text.find(from) == std::string::npos)
        qFatal("%s does not hold '%s'", name.c_str(), std::string(from).c_str());
    write(name, replaced(text, from, to));
}

void Sandbox::copySample(const std::string& sample) const
{
    fs::copy(sourceFolder() / "resources/samples" / sample, m_folder);
}

Finished Sandbox::execute(const fs::path& program, const Strings& arguments) const
{
    QProcessEnvironment variables;
    for (const auto& [name, value] : environment)
        variables.insert(name.c_str(), value.c_str());
    variables.insert("TRAINYARD_WORKSPACE", workspace.c_str());
    QStringList list;
    for (const auto& argument : arguments)
        list << argument.c_str();

    QProcess process;
    process.setProcessEnvironment(variables);
    process.setWorkingDirectory(m_folder.c_str());
    process.start(program.c_str(), list);
    const bool ended = process.waitForFinished(280'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Finished Sandbox::trainyard(const Strings& arguments) const
{
    return execute(siblingProgram("trainyard"), arguments);
}

Json Sandbox::json(Strings arguments) const
{
    arguments.emplace_back("--json");
    return trainyard(arguments).json();
}

Json Sandbox::run(const Strings& arguments) const
{
    Strings all{"run", "pipeline.yaml"};
    all.insert(all.end(), arguments.begin(), arguments.end());
    Json run = json(all);
    if (run.contains("error"))
        qFatal("The run did not start: %s", plainText(run.at("error")).c_str());
    return run;
}

Json Sandbox::plan(const Strings& arguments) const
{
    Strings all{"plan", "pipeline.yaml"};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return json(all);
}

Json Sandbox::runText(std::string_view pipeline, const Strings& arguments) const
{
    write("pipeline.yaml", pipeline);
    return run(arguments);
}

fs::path Sandbox::testPython() const
{
    static const fs::path folder =
        trimmed(execute(sourceFolder() / "packaging/setup.sh", {"python", "test"}).out);
    return folder / "bin/python";
}

fs::path Sandbox::pytorchPython() const
{
    static const fs::path folder =
        trimmed(execute(sourceFolder() / "packaging/setup.sh", {"conda", "pytorch"}).out);
    return folder / "bin/python";
}

Json Sandbox::python(const std::string& code, const Strings& arguments) const
{
    Strings all{"-c", code};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return execute(testPython(), all).json();
}

Json Sandbox::table(const Json& path) const
{
    return python("import json, sys, pyarrow.parquet as pq\n"
                  "print(json.dumps(pq.ParquetFile(sys.argv[1]).read().to_pydict(), default=str))",
                  {plainText(path)});
}

int Sandbox::enginePid() const
{
    const auto address = Workspace::locate(workspace).engineAddress();
    return address ? address->pid : 0;
}

void Sandbox::killEngine() const
{
    const int pid = enginePid();
    // Its locks are held until its last thread is gone, which may be after the first.
    const auto hasGone = [&] {
        std::error_code gone;
        fs::directory_iterator thread(phrase("/proc/%1/task", pid), gone);
        return !isAlive(pid) && (thread == fs::end(thread) || thread.increment(gone) == fs::end(thread));
    };
    if (pid == 0 || ::kill(pid, SIGKILL) != 0 || !eventually(hasGone))
        qFatal("There was no engine to kill.");
}

Json fieldOfSteps(const Json& run, const std::string& field)
{
    Json values = Json::object();
    for (const auto& [name, step] : member(run, "steps").items())
        values[name] = member(step, field);
    return values;
}

bool isAlive(int pid)
{
    return !processIdentity(pid).empty();
}

int awaitPid(const fs::path& file)
{
    if (!eventually([&] { return readRange(file, 0, 100).ends_with('\n'); }))
        qFatal("No process id appeared in %s", file.c_str());
    return std::stoi(readFile(file));
}

} // namespace trainyard
