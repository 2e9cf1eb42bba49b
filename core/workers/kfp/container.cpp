#include "workers/kfp/container.h"

#include "protocol/container_labels.h"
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

ContainerSpec Container::guarded(ContainerSpec spec) const
{
    constexpr auto kGuardInside = "/trainyard-guard";
    if (spec.command.empty()) {
        const Json config =
            parseJson(m_runtime.imageField(spec.image, "json .Config"), "The image's configuration");
        for (const char* part : {"Entrypoint", "Cmd"}) {
            for (const auto& word : member(config, part))
                spec.command.push_back(word);
        }
        if (spec.command.empty())
            throw badInput(phrase("The image %1 has no command of its own. Give one.", spec.image));
    }
    spec.command.insert(spec.command.begin(), kGuardInside);
    // The guard takes hold of the sockets of the container's processes.
    spec.options.insert(spec.options.end(), {"--volume", phrase("%1:%2:ro", spec.guard, kGuardInside),
                                             "--cap-add", "SYS_PTRACE"});
    return spec;
}

Ending Container::run(ContainerSpec spec)
{
    provide(spec.image);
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
