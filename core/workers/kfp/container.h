#pragma once

#include "base/json.h"
#include "containers/container_runtime.h"
#include "workers/kfp/child_process.h"

namespace trainyard::kfp {

struct ContainerSpec {
    std::string image;
    Strings command; // empty for the image's own entry point
    Strings arguments;
    Environment variables;
    Strings inherited;                   // variables whose values stay off the command line
    std::map<fs::path, fs::path> mounts; // the host's folders, by their place in the container
    Strings options;                     // further options for `run`
    double grace = 2;                    // seconds between SIGTERM and SIGKILL
    fs::path guard;                      // trainyard-guard, if the command is to run under it
};

// One container. It is removed with this object.
class Container {
public:
    explicit Container(ContainerRuntime runtime) : m_runtime(std::move(runtime)) {}
    Container(const Container&) = delete;
    Container& operator=(const Container&) = delete;
    ~Container();

    // Pulls the image if this machine lacks it.
    Ending run(ContainerSpec spec);
    // Copies what the ended container left at a path, if anything.
    void copyOut(const fs::path& inside, const fs::path& destination) const;

private:
    void provide(const std::string& image) const;
    Strings hostOptions() const;
    Json configOf(const std::string& image) const;
    void expandEntryPoint(ContainerSpec& spec) const;
    // For a step under `trainyard vertex`.
    void connectToEngine(ContainerSpec& spec) const;
    static ContainerSpec guarded(ContainerSpec spec);

    ContainerRuntime m_runtime;
    std::string m_name; // empty until it is run
};

} // namespace trainyard::kfp
