#include "components/container_runtime.h"

#include <algorithm>

namespace trainyard::kfp {
namespace {

std::string valueIn(const Environment& variables, const std::string& name)
{
    const auto found = variables.find(name);
    return found == variables.end() ? "" : found->second;
}

} // namespace

fs::path componentCache(const Environment& caller)
{
    const fs::path chosen = valueIn(caller, "XDG_CACHE_HOME");
    const fs::path home = valueIn(caller, "HOME");
    if (!chosen.is_absolute() && !home.is_absolute())
        throw badInput("Set HOME or XDG_CACHE_HOME: Python environments for components are kept there.");
    return (chosen.is_absolute() ? chosen : home / ".cache") / "trainyard/components-1";
}

std::optional<ContainerRuntime> ContainerRuntime::find(const Environment& caller)
{
    const std::string wanted = lowered(trimmed(valueIn(caller, kRuntimeVariable)));
    const Strings known{"podman", "docker"};
    if (wanted == "none")
        return std::nullopt;
    if (!wanted.empty() && !contains(known, wanted))
        throw badInput(
            phrase("%1 must be podman, docker or none, not '%2'.", kRuntimeVariable, shortened(wanted)));
    for (const auto& name : wanted.empty() ? known : Strings{wanted}) {
        // Docker's client is often installed without an engine, and then this fails.
        if (const auto program = findProgram(name, valueIn(caller, "PATH"))) {
            if (ContainerRuntime runtime(*program, caller); runtime.ask({"version"}).exitCode == 0)
                return runtime;
        }
    }
    if (!wanted.empty())
        throw badInput(phrase("%1 asks for %2, but `%2 version` fails.", kRuntimeVariable, wanted));
    return std::nullopt;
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

std::string ContainerRuntime::imageId(const std::string& image) const
{
    // Warnings come through the same pipe.
    for (const auto& line :
         split(ask({"image", "inspect", "--format", "id={{.Id}}", "--", image}).output, '\n')) {
        if (line.starts_with("id="))
            return replaced(line.substr(3), "sha256:", "");
    }
    return {};
}

std::string ContainerRuntime::imageIdentity(const std::string& image) const
{
    std::string id = imageId(image);
    return id.empty() || id == readRange(pullNote(image), 0, 256) ? "as first pulled" : id;
}

void ContainerRuntime::notePull(const std::string& image) const
{
    const fs::path note = pullNote(image);
    fs::create_directories(note.parent_path());
    if (!fs::exists(note))
        replaceFile(note, imageId(image));
}

fs::path ContainerRuntime::pullNote(const std::string& image) const
{
    std::string name = image.substr(image.size() - std::min<std::size_t>(image.size(), 200));
    std::ranges::replace(name, '/', '+');
    return componentCache(m_caller) / m_program.filename() / (name + ".id");
}

} // namespace trainyard::kfp
