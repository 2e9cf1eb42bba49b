#include "workers/kfp/container.h"

#include "containers/kfp_conventions.h"
#include "protocol/container_labels.h"
#include "protocol/mounts.h"
#include "protocol/vertex_variables.h"
#include "protocol/worker_job.h"

#include <cmath>
#include <unistd.h>

namespace trainyard::kfp {

Container::~Container()
{
    try {
        if (!m_name.empty())
            m_runtime.ask({"rm", "--force", m_name});
    } catch (const std::exception& error) {
        logLine(error.what());
    }
}

namespace {

// Podman has no default registry, and pipelines are written for Docker's.
std::string withRegistry(const std::string& image)
{
    const std::string first = image.substr(0, image.find('/'));
    const bool namesRegistry =
        first != image && (first == "localhost" || first.find_first_of(".:") != std::string::npos);
    return namesRegistry ? image : "docker.io/" + image;
}

} // namespace

void Container::provide(const std::string& image) const
{
    if (!m_runtime.imageId(image).empty())
        return;
    logLine(phrase("Pulling %1.", image));
    const Ending pull = runLogged(m_runtime.command({"pull", "--quiet", "--", withRegistry(image)}));
    if (pull.failed())
        throw badInput(phrase("The image %1 cannot be pulled. A Kubeflow component runs on this host with "
                              "--no-containers, or TRAINYARD_CONTAINER_RUNTIME=none.",
                              image));
}

Strings Container::hostOptions() const
{
    Strings options = containerMarks();
    options.insert(options.end(), {"--security-opt", "label=disable"});
    // Without an init, a program that has no handler ignores SIGTERM.
    if (m_runtime.hasInit())
        options.emplace_back("--init");
    // What it writes must belong to this user. The root of a rootless runtime is that user already.
    if (m_runtime.isPodman() || ::getuid() == 0 || m_runtime.isRootlessDocker()) {
        options.insert(options.end(), {"--user", "0:0"});
    } else {
        // The image has no name for that number, and PyTorch asks for one.
        const std::string name = environmentValue("USER").empty() ? "user" : environmentValue("USER");
        options.insert(options.end(), {"--user", phrase("%1:%2", ::getuid(), ::getgid()), "--env",
                                       "HOME=/tmp", "--env", "USER=" + name, "--env", "LOGNAME=" + name});
    }

    if (environmentValue("TRAINYARD_GPU_UUIDS").empty())
        return options;
    // All of the step's, since LOCAL_RANK counts among those, and NCCL reaches its peers' directly.
    const std::string gpus = environmentValue("CUDA_VISIBLE_DEVICES");
    if (!m_runtime.isPodman())
        options.insert(options.end(), {"--gpus", phrase("\"device=%1\"", gpus)});
    for (const auto& gpu : m_runtime.isPodman() ? split(gpus, ',') : Strings())
        options.insert(options.end(), {"--device", "nvidia.com/gpu=" + gpu});
    return options;
}

Json Container::configOf(const std::string& image) const
{
    return parseJson(m_runtime.imageField(image, "json .Config"), "The image's configuration");
}

void Container::expandEntryPoint(ContainerSpec& spec) const
{
    const auto word = std::ranges::find(spec.command, kEntryPointWord);
    if (word == spec.command.end())
        return;
    const Json config = configOf(spec.image);
    Strings own;
    // Arguments replace the image's own.
    for (const auto& part :
         word + 1 == spec.command.end() ? Strings{"Entrypoint", "Cmd"} : Strings{"Entrypoint"})
        std::ranges::transform(member(config, part), std::back_inserter(own), plainText);
    spec.command.insert(spec.command.erase(word), own.begin(), own.end());
    if (spec.command.empty())
        throw badInput(phrase("The image %1 has no command of its own. Give one.", spec.image));
}

void Container::connectToEngine(ContainerSpec& spec) const
{
    const std::string hook = environmentValue(kVertexHookVariable);
    if (hook.empty())
        return;
    if (!contains(spec.options, "--network=host"))
        spec.options.emplace_back("--network=host");
    constexpr auto kHookInside = "/trainyard/python";
    spec.mounts[kHookInside] = hook;
    if (const std::string buckets = environmentValue(kVertexBucketsVariable); !buckets.empty())
        spec.mounts[kBucketsMount] = buckets;
    const Json config = configOf(spec.image);
    for (const auto& entry : member(config, "Env")) {
        if (const std::string text = plainText(entry); text.starts_with("PYTHONPATH="))
            spec.variables.emplace("PYTHONPATH", text.substr(text.find('=') + 1));
    }
    if (contains(spec.inherited, "PYTHONPATH"))
        spec.variables["PYTHONPATH"] = environmentValue("PYTHONPATH");
    prependToPath(spec.variables["PYTHONPATH"], kHookInside);
    for (const auto& name : vertexVariableNames()) {
        if (!spec.variables.contains(name) && !contains(spec.inherited, name))
            spec.inherited.push_back(name);
    }
    std::erase(spec.inherited, "PYTHONPATH");
    // A component that is wrapped in a custom job names the folder of the task that started the job.
    const std::string words = join(spec.command, " ");
    if (const auto start = words.find(kTaskLinkPrefix); start != std::string::npos) {
        if (const fs::path link = words.substr(start, kTaskLinkPrefix.size() + 16); fs::is_symlink(link))
            spec.mounts[link] = fs::canonical(link);
    }
}

ContainerSpec Container::guarded(ContainerSpec spec)
{
    constexpr auto kGuardInside = "/trainyard-guard";
    spec.command.insert(spec.command.begin(), kGuardInside);
    // The guard takes hold of the sockets of the container's processes.
    spec.options.insert(spec.options.end(), {"--volume", phrase("%1:%2:ro", spec.guard, kGuardInside),
                                             "--cap-add", "SYS_PTRACE"});
    return spec;
}

Ending Container::run(ContainerSpec spec)
{
    provide(spec.image);
    if (!spec.guard.empty() && spec.command.empty())
        spec.command = {kEntryPointWord};
    expandEntryPoint(spec);
    connectToEngine(spec);
    if (!spec.guard.empty())
        spec = guarded(spec);
    m_name = "trainyard-" + randomHex(16);
    Strings words = hostOptions();
    words.insert(words.begin(), {"run", "--name", m_name, "--pull", "never"});
    words.insert(words.end(), spec.options.begin(), spec.options.end());
    for (const auto& [inside, outside] : spec.mounts)
        words.insert(words.end(), {"--volume", phrase("%1:%2", outside, inside)});
    for (const auto& [name, value] : spec.variables)
        words.insert(words.end(), {"--env", phrase("%1=%2", name, value)});
    for (const auto& name : spec.inherited)
        words.insert(words.end(), {"--env", name});
    if (!spec.command.empty())
        words.push_back("--entrypoint=" + spec.command.front());
    words.insert(words.end(), {"--", spec.image});
    words.insert(words.end(), spec.command.begin() + (spec.command.empty() ? 0 : 1), spec.command.end());
    words.insert(words.end(), spec.arguments.begin(), spec.arguments.end());
    // A container outlives the client that started it.
    return runLogged(m_runtime.command(words),
                     [&] { m_runtime.ask({"stop", "-t", toText(std::lround(spec.grace)), m_name}); });
}

void Container::copyOut(const fs::path& inside, const fs::path& destination) const
{
    fs::create_directories(destination.parent_path());
    runLogged(m_runtime.command({"cp", phrase("%1:%2", m_name, inside), destination}));
}

} // namespace trainyard::kfp
