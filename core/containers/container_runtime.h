#pragma once

#include "base/process.h"

namespace trainyard::kfp {

// podman, docker or none. When it is not set, the first of the two that works is taken.
constexpr auto kRuntimeVariable = "TRAINYARD_CONTAINER_RUNTIME";

// Podman or Docker, through its command line.
class ContainerRuntime {
public:
    ContainerRuntime(fs::path program, Environment caller)
        : m_program(std::move(program)), m_caller(std::move(caller))
    {
    }
    // Returns nothing if no runtime is installed, or the variable says none. Throws if one is installed or
    // requested, but none responds.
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
    // Identifies the image in a cache key. A tag can point to any image, so the result differs on each call
    // if the image is neither on this machine nor pinned by digest.
    std::string imageIdentity(const std::string& image) const;
    // `field` is an expression for `image inspect --format`, such as .Id.
    std::string imageField(const std::string& image, const std::string& field) const;

private:
    fs::path m_program;
    Environment m_caller;
};

} // namespace trainyard::kfp
