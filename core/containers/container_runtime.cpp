#include "containers/container_runtime.h"

namespace trainyard::kfp {
namespace {

std::string valueIn(const Environment& variables, const std::string& name)
{
    const auto found = variables.find(name);
    return found == variables.end() ? "" : found->second;
}

} // namespace

std::optional<ContainerRuntime> ContainerRuntime::find(const Environment& caller)
{
    const std::string wanted = lowered(trimmed(valueIn(caller, kRuntimeVariable)));
    const Strings known{"podman", "docker"};
    if (wanted == "none")
        return std::nullopt;
    if (!wanted.empty() && !contains(known, wanted))
        throw badInput(
            phrase("%1 must be podman, docker or none, not '%2'.", kRuntimeVariable, shortened(wanted)));
    Strings silent;
    for (const auto& name : wanted.empty() ? known : Strings{wanted}) {
        const auto program = findProgram(name, valueIn(caller, "PATH"));
        if (!program)
            continue;
        ContainerRuntime runtime(*program, caller);
        for (int tries = 0; tries < 2; ++tries) {
            if (runtime.ask({"version"}).exitCode == 0)
                return runtime;
        }
        silent.push_back(name);
    }
    if (!wanted.empty())
        throw badInput(phrase("%1 asks for %2, but `%2 version` fails.", kRuntimeVariable, wanted));
    // Its engine may only be restarting, and the host has other software than the image.
    if (!silent.empty())
        throw badInput(
            phrase("%1 is installed, but `%1 version` fails. Start it. A Kubeflow component runs on "
                   "this host with --no-containers, or %2=none.",
                   silent.front(), kRuntimeVariable));
    return std::nullopt;
}

bool ContainerRuntime::isRootlessDocker() const
{
    return !isPodman() && ask({"info", "--format", "{{.SecurityOptions}}"}).output.find("name=rootless") !=
                              std::string::npos;
}

bool ContainerRuntime::hasInit() const
{
    return !isPodman() ||
           findProgram("catatonit", "/usr/libexec/podman:/usr/local/libexec/podman:/usr/lib/podman");
}

Command ContainerRuntime::command(Strings arguments) const
{
    arguments.insert(arguments.begin(), m_program);
    return {std::move(arguments), m_caller};
}

CommandOutcome ContainerRuntime::ask(const Strings& arguments) const
{
    return runToEnd(command(arguments), std::chrono::seconds(60));
}

std::string ContainerRuntime::imageField(const std::string& image, const std::string& field) const
{
    // Warnings come through the same pipe.
    for (const auto& line :
         split(ask({"image", "inspect", "--format", phrase("is={{%1}}", field), "--", image}).output, '\n')) {
        if (line.starts_with("is="))
            return line.substr(3);
    }
    return {};
}

std::string ContainerRuntime::imageId(const std::string& image) const
{
    return replaced(imageField(image, ".Id"), "sha256:", "");
}

std::string ContainerRuntime::imageIdentity(const std::string& image) const
{
    if (const auto pin = image.find("@sha256:"); pin != std::string::npos)
        return image.substr(pin + 1);
    std::string id = imageId(image);
    return id.empty() ? "not pulled yet " + randomHex(16) : id;
}

} // namespace trainyard::kfp
