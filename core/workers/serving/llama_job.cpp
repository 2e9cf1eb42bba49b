#include "model_format/model_files.h"
#include "protocol/become.h"
#include "protocol/turn_to_make.h"
#include "workers/python/own_python.h"
#include "workers/serving/jobs.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

// Raise it whenever the same model starts to give another file.
constexpr int kConversionVersion = 1;
// The releases whose options and streams are known to fit.
constexpr auto kLlamaVersions = ">=7880,<=9222";

fs::path cacheFolder(const std::string& name)
{
    fs::path folder = pythonCache({}).parent_path() / name;
    fs::create_directories(folder);
    return folder;
}

// Makes `path` unless it is there, once however many replicas start together.
void provide(const fs::path& path, const char* whileWaiting, const std::function<void()>& make)
{
    if (fs::exists(path))
        return;
    logLine(whileWaiting);
    const FileDescriptor turn = turnToMake(path);
    if (!fs::exists(path))
        make();
}

// Unlike runToEnd(), it keeps the command in the replica's process group, so that it ends with the replica.
// Returns the status that waitpid() gives.
int runInGroup(const Command& command)
{
    const pid_t pid = ::fork();
    if (pid == 0)
        become(command);
    int status = -1;
    if (pid < 0 || ::waitpid(pid, &status, 0) < 0)
        throw systemError("start", command.arguments.front());
    return status;
}

fs::path provideLlamaServer(bool onGpu)
{
    if (const auto own = findProgram("llama-server", environmentValue("PATH")))
        return *own;
    const std::string package = phrase("llama.cpp%1[build=%2*]", kLlamaVersions, onGpu ? "cuda" : "cpu");
    const fs::path prefix = cacheFolder("llama.cpp") / toText(std::hash<std::string>()(package));
    const fs::path complete = prefix.native() + ".complete";
    if (!fs::exists(prefix / "bin/llama-server"))
        fs::remove(complete);
    provide(complete, "Installing llama.cpp from conda-forge, which is needed only once.", [&] {
        removeTree(prefix);
        Command command{{siblingProgram("trainyard-micromamba"), "create", "--yes", "--quiet", "--prefix",
                         prefix, "--override-channels", "--channel", "conda-forge", package},
                        currentEnvironment()};
        command.environment.emplace("MAMBA_ROOT_PREFIX", cacheFolder("mamba"));
        if (runInGroup(command) != 0)
            throw badInput(phrase(
                "llama.cpp%1 cannot be installed from conda-forge, as the endpoint's "
                "replicas.log explains. Check the network%2, or put a llama-server on the engine's PATH.",
                onGpu ? " for CUDA" : "", onGpu ? " and the GPU's driver" : ""));
        writeFile(complete, package);
    });
    return prefix / "bin/llama-server";
}

// A replica that has its file open loses nothing by this.
void dropUnusedFiles(const fs::path& folder)
{
    const auto limit = fs::file_time_type::clock::now() - std::chrono::days(30);
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (std::error_code gone; entry.last_write_time(gone) < limit)
            fs::remove(entry, gone);
    }
}

void convert(const fs::path& model, const std::string& precision, const fs::path& file)
{
    Environment variables = currentEnvironment();
    const fs::path python = providePython(lockRequirements(ownRequirements("gguf"), variables), variables);
    // /tmp may be in memory.
    variables["TMPDIR"] = file.parent_path();
    variables["HF_HUB_DISABLE_PROGRESS_BARS"] = variables["HF_HUB_DISABLE_TELEMETRY"] = "1";
    const fs::path draft = file.native() + ".part";
    const int status =
        runInGroup(ownPythonCommand(python, "trainyard.to_gguf", {model, precision, draft}, variables));
    if (status != 0)
        fs::remove(draft);
    if (WIFSIGNALED(status))
        throw badInput("The conversion to GGUF was killed, perhaps for lack of memory.");
    // The log's last line says why.
    if (status != 0)
        std::_Exit(kWorkerBadInputExit);
    if (::fsync(openFile(draft, O_RDONLY).get()) != 0)
        throw systemError("write", draft);
    fs::rename(draft, file);
}

fs::path provideGguf(const fs::path& stored, const std::string& precision)
{
    const ModelFiles files = requireModelFiles(stored);
    if (files.kind == ModelKind::Gguf)
        return files.path;
    const fs::path folder = cacheFolder("gguf");
    fs::permissions(folder, fs::perms::owner_all);
    // A stored model's name is its digest.
    fs::path file = folder / phrase("%1.%2.%3.gguf", stored.filename(), precision, kConversionVersion);
    provide(file, "Preparing to convert the model, which is needed only once.", [&] {
        dropUnusedFiles(folder);
        convert(files.path, precision, file);
    });
    fs::last_write_time(file, fs::file_time_type::clock::now());
    return file;
}

// Options go in variables, since a release that lacks one then still starts. None is inherited.
Environment serverVariables(const WorkerJob& job)
{
    const Json& settings = job.option("settings");
    const int slots = settings.at("concurrency");
    Environment variables = {
        {"LLAMA_ARG_HOST", job.text("socket")},
        {"LLAMA_ARG_N_PARALLEL", toText(slots)},
        {"LLAMA_ARG_CTX_SIZE", toText(slots * settings.at("context").get<std::int64_t>())},
        {"LLAMA_ARG_JINJA", "1"},
        // For the prompts of chats that have lost their slot. Its own default is 8 GB.
        {"LLAMA_ARG_CACHE_RAM", "512"},
        {"LLAMA_LOG_VERBOSITY", "1"},
        {"LLAMA_ARG_LOG_PREFIX", "0"},
        {"LLAMA_ARG_LOG_TIMESTAMPS", "0"},
        // Threads that spin would take the cores from other replicas, and from steps.
        {"OMP_WAIT_POLICY", "passive"}};
    // It would otherwise start a thread for each core of the machine, whatever a container may use.
    if (const int cpus = settings.at("cpus"); cpus < ::sysconf(_SC_NPROCESSORS_CONF))
        variables["LLAMA_ARG_THREADS"] = toText(cpus);
    if (settings.at("gpu") == true)
        variables.merge(settings.at("gpu_variables").get<Environment>());
    else
        variables.insert({{"LLAMA_ARG_DEVICE", "none"}, {"CUDA_VISIBLE_DEVICES", ""}});
    for (const char* name : {"PATH", "HOME", "LD_LIBRARY_PATH"}) {
        if (std::string value = environmentValue(name); !value.empty())
            variables[name] = std::move(value);
    }
    return variables;
}

} // namespace

void runLlamaServer(const WorkerJob& job)
{
    const Json& settings = job.option("settings");
    const fs::path model = provideGguf(job.inputs.at("model").path, settings.at("precision"));
    const fs::path server = provideLlamaServer(settings.at("gpu"));
    logLine("Loading the model.");
    become({{server, "--model", model}, serverVariables(job)});
}

} // namespace trainyard
