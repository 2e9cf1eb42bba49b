#include "containers/kfp_conventions.h"
#include "protocol/vertex_variables.h"
#include "python/environments.h"
#include "workers/kfp/container.h"
#include "workers/kfp/executor_input.h"
#include "workers/kfp/metrics_report.h"
#include "workers/kfp/placeholders.h"
#include "workers/kfp/steps.h"
#include "workers/kfp/values.h"

namespace trainyard {
namespace {

using namespace kfp;

constexpr auto kTaskMount = "/trainyard/task";
constexpr auto kSharedMount = "/trainyard/run";

struct HostLink {
    HostLink() = default;
    HostLink(const HostLink&) = delete;
    HostLink& operator=(const HostLink&) = delete;
    ~HostLink() { removeTree(path); }

    fs::path path = std::string(kTaskLinkPrefix) + randomHex(16);
};

// For a component on a target, makes the choice that the engine makes on its own machine.
Json programHere(Json program)
{
    if (member(program, "place") != "target")
        return program;
    if (const auto runtime =
            program.at("containers") == true ? ContainerRuntime::find(currentEnvironment()) : std::nullopt)
        return {{"container", runtime->program()}};
    if (!program.contains("requirements"))
        return program;
    for (const auto& name : {plainText(program.at("interpreter")), std::string("python3")}) {
        if (const auto python = findProgram(name, environmentValue("PATH"))) {
            program["python"] = *python;
            return program;
        }
    }
    throw badInput(
        "Without a container runtime this component needs python3, which is not on the node's PATH.");
}

fs::path environmentFor(const Json& program)
{
    auto wanted = program.at("requirements").get<PythonRequirements>();
    wanted.python = program.at("python");
    return providePython(lockRequirements(wanted, currentEnvironment()), currentEnvironment());
}

// One run of a component, in the way that the engine chose and put in the option `program`.
class ComponentRun {
public:
    explicit ComponentRun(const WorkerJob& job) : m_job(job), m_program(programHere(job.option("program")))
    {
        if (m_program.contains("container"))
            m_container.emplace(ContainerRuntime(plainText(m_program.at("container")), currentEnvironment()));
        else if (m_program.contains("requirements"))
            m_python = environmentFor(m_program);
        m_task = {fs::current_path() / "task", m_container ? kTaskMount : m_link.path};
        fs::create_directories(m_task.real / "tmp");
        if (!m_container)
            fs::create_directory_symlink(m_task.real, m_task.seen);
        if (job.option("context").contains("shared"))
            m_shared = sharedRunFolder();
    }

    Ending run()
    {
        const ExecutorInput input =
            prepareExecutorInput(m_job, m_task, m_container ? kSharedMount : m_shared);
        const Placeholders placeholders(input.message, input.facts);
        ContainerSpec spec{m_job.text("image"), placeholders.expandWords(m_job.option("command")),
                           placeholders.expandWords(m_job.option("args"))};
        for (const auto& [name, value] : m_job.option("env").items())
            spec.variables[name] = placeholders.expand(plainText(value));
        if (const std::string install = m_job.text("install");
            !install.empty() && (m_container || member(m_program, "place") == "image"))
            spec.command.insert(spec.command.begin(), {"sh", "-c", install});
        const Ending ending = m_container ? runInContainer(*m_container, spec) : runOnHost(spec);
        if (!ending.failed())
            collect(input.message.at("outputs"));
        return ending;
    }

private:
    Ending runInContainer(Container& container, ContainerSpec spec) const
    {
        // The usual 64 MB of shared memory are too few for PyTorch's data loaders.
        spec.options.emplace_back("--ipc=host");
        spec.variables.emplace("PYTHONUNBUFFERED", "1");
        spec.inherited = m_job.texts("secrets");
        spec.mounts[kTaskMount] = m_task.real;
        if (!m_shared.empty())
            spec.mounts[kSharedMount] = m_shared;
        return container.run(spec);
    }

    Ending runOnHost(const ContainerSpec& spec) const
    {
        if (spec.command.empty())
            throw badInput(phrase("The component runs the entry point of %1, so it needs Podman or Docker.",
                                  spec.image));
        Command command{spec.command, currentEnvironment(), fs::current_path()};
        command.arguments.insert(command.arguments.end(), spec.arguments.begin(), spec.arguments.end());
        if (!m_python.empty()) {
            command.environment = activated(command.environment, m_python);
            command.environment.erase("PYTHONPATH");
        }
        if (const std::string hook = environmentValue(kVertexHookVariable); !hook.empty())
            prependToPath(command.environment["PYTHONPATH"], hook);
        command.environment["TMPDIR"] = m_task.seen / "tmp";
        for (const auto& [name, value] : spec.variables)
            command.environment[name] = value;
        const auto program = findProgram(spec.command.front(), command.environment["PATH"]);
        if (!program)
            throw badInput(
                phrase("This host has no program '%1'. Install it, or Podman or Docker to run the image %2.",
                       spec.command.front(), spec.image));
        command.arguments.front() = *program;
        return runLogged(command);
    }

    void collect(const Json& outputs) const
    {
        const fs::path reportFile = m_task.realPathOf(plainText(outputs.at("outputFile")));
        const Json report = sizeOrZero(reportFile) > 0
                                ? parsePythonJson(readFile(reportFile), "The component's executor output")
                                : Json();
        for (const auto& [key, output] : member(outputs, "parameters").items())
            collectValue(key, member(member(report, "parameterValues"), key),
                         m_task.realPathOf(plainText(output.at("outputFile"))));
        const auto outside = [this](const fs::path& path) {
            if (!m_container)
                return fs::absolute(path);
            fs::path copy = fs::current_path() / randomHex(8) / path.filename();
            m_container->copyOut(path, copy);
            return copy;
        };
        reportMetrics(m_job, collectArtifacts(m_job, member(report, "artifacts"), m_task, outside));
    }

    void collectValue(const std::string& key, const Json& reported, const fs::path& file) const
    {
        if (reported.is_null() && !fs::is_regular_file(file))
            throw badInput(phrase("The component ended without a value for its output '%1'.", key));
        const Json& result = m_job.option("results").at(key);
        const std::string text = jsonText(typedValue(reported.is_null() ? Json(readFile(file)) : reported,
                                                     result.at("type"), phrase("The output '%1'", key)));
        if (text.find(m_task.seen.native()) != std::string::npos)
            logWarning(phrase(
                "The output '%1' names a path that is gone when this step ends. Pass the artifact itself.",
                key));
        writeFile(m_job.outputs.at(result.at("port")), text);
    }

    const WorkerJob& m_job;
    const Json m_program;
    std::optional<Container> m_container;
    fs::path m_python;
    HostLink m_link;
    TaskFolder m_task;
    fs::path m_shared; // empty unless the component mentions it
};

} // namespace

void runComponent(const WorkerJob& job)
{
    if (const Ending ending = ComponentRun(job).run(); ending.failed())
        endLike(ending);
}

} // namespace trainyard
