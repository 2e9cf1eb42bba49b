#pragma once

#include "base/process.h"

namespace trainyard::kfp {

// podman, docker or none. When it is not set, the first of the two that works is taken.
constexpr auto kRuntimeVariable = "TRAINYARD_CONTAINER_RUNTIME";

// Where Python environments are kept, for all of a user's workspaces.
fs::path componentCache(const Environment& caller);

// Podman or Docker, through its command line.
class ContainerRuntime {
public:
    ContainerRuntime(fs::path program, Environment caller)
        : m_program(std::move(program)), m_caller(std::move(caller))
    {
    }
    // Empty when none is installed, or none is wanted. Throws when one is installed or asked for, and none
    // answers.
    static std::optional<ContainerRuntime> find(const Environment& caller);

    const fs::path& program() const { return m_program; }
    bool isPodman() const { return m_program.filename() == "podman"; }
    bool isRootlessDocker() const;
    // Whether `run --init` works.
    bool hasInit() const;
    Command command(Strings arguments) const;
    CommandOutcome ask(const Strings& arguments) const;

    // Empty while the image is not on this machine.
    std::string imageId(const std::string& image) const;
    // For a cache key. Nobody knows what a tag will bring, so for an image that is neither here nor pinned by
    // its digest, it differs each time.
    std::string imageIdentity(const std::string& image) const;
    // An expression of `image inspect --format`, such as .Id.
    std::string imageField(const std::string& image, const std::string& field) const;

private:
    fs::path m_program;
    Environment m_caller;
};

} // namespace trainyard::kfp
