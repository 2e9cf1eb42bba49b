#include "workers/kfp/container.h"
#include "workers/kfp/steps.h"

namespace trainyard {
namespace {

kfp::Ending runInImage(const WorkerJob& job)
{
    const auto runtime = kfp::ContainerRuntime::find(currentEnvironment());
    if (!runtime)
        throw badInput("A step with an `image` needs Podman or Docker, and this machine has neither.");
    // On the host's network and at the host's paths, the step's variables hold as they are.
    kfp::ContainerSpec spec{.image = job.text("image"),
                            .command = job.texts("run"),
                            .inherited = job.texts("variables"),
                            .options = {"--network=host", "--ipc=host"},
                            // The agent kills this process when the whole grace has passed.
                            .grace = std::max(0.0, job.option("grace").get<double>() - 2),
                            .guard = job.text("guard")};
    // Podman would pass the caller's proxy variables in.
    if (runtime->isPodman())
        spec.options.emplace_back("--http-proxy=false");
    if (job.option("own_folder") != true)
        spec.options.insert(spec.options.end(), {"--workdir", fs::current_path()});
    for (const auto& [name, value] : job.option("overrides").items())
        spec.variables[name] = plainText(value);
    for (const auto& folder : job.texts("writable"))
        spec.mounts[folder] = folder;
    for (const auto& input : job.texts("readable"))
        spec.options.insert(spec.options.end(), {"--volume", phrase("%1:%1:ro", input)});
    return kfp::Container(*runtime).run(spec);
}

} // namespace

void runCommandInContainer(const WorkerJob& job)
{
    if (const kfp::Ending ending = runInImage(job); ending.failed())
        kfp::endLike(ending);
}

} // namespace trainyard
