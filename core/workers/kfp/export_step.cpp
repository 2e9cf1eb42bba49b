#include "protocol/bucket.h"
#include "workers/kfp/steps.h"

namespace trainyard {

void exportToBucket(const WorkerJob& job)
{
    const Bucket destination(job.text("to"), {});
    const fs::path source = job.inputs.at("artifact").path;
    // As with cp, a final slash means "into".
    if (job.text("to").ends_with('/') && !fs::is_directory(source))
        throw badInput(
            phrase("The artifact is one file, so `to` needs its name, as in %1NAME.", job.text("to")));
    // Whoever reads the folder would take them for a part of it.
    Strings others;
    for (const auto& object : fs::is_directory(source) ? destination.list() : std::vector<Bucket::Object>()) {
        if (!fs::is_regular_file(source / object.name))
            others.push_back(object.name);
    }
    if (!others.empty() && job.option("replace") != true)
        throw badInput(phrase("%1 holds %2 objects that are not in this folder, such as %3. Choose another "
                              "prefix, or set `replace: true` to remove them.",
                              destination.url(), others.size(), others.front()));
    destination.upload(source);
    for (const auto& name : others)
        (destination / name).removeObject();
    logLine(phrase("Copied %1 to %2.", job.inputs.at("artifact").label, destination.url()));
    writeFile(job.outputs.at("url"), destination.url());
}

} // namespace trainyard
