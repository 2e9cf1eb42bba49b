#pragma once

#include "base/process.h"

namespace trainyard::kfp {

// podman, docker or none. When it is not set, the first of the two that works is taken.
constexpr auto kRuntimeVariable = "TRAINYARD_CONTAINER_RUNTIME";

// Where Python environments and notes on images are kept, for all of a user's workspaces.
fs::path componentCache(const Environment& caller);

// Podman or Docker, through its command line.
class ContainerRuntime {
public:
    ContainerRuntime(fs::path program, Environment caller)
        : m_program(std::move(program)), m_caller(std::move(caller))
    {
    }
    // Empty when there is none that answers, or none is wanted. Throws when the one that is asked for does
    // not answer.
    static std::optional<ContainerRuntime> find(const Environment& caller);

    const fs::path& program() const { return m_program; }
    bool isPodman() const { return m_program.filename() == "podman"; }
    Command command(Strings arguments) const;
    CommandOutcome ask(const Strings& arguments) const;

    // Empty while the image is not on this machine.
    std::string imageId(const std::string& image) const;
    // For a cache key, which is needed before the image is pulled: the same before and after the first pull,
    // and different for every other image of that name.
    std::string imageIdentity(const std::string& image) const;
    void notePull(const std::string& image) const;

private:
    fs::path pullNote(const std::string& image) const;

    fs::path m_program;
    Environment m_caller;
};

} // namespace trainyard::kfp
