#include "components/steps.h"
#include "protocol/bucket.h"

namespace trainyard {

void exportToBucket(const WorkerJob& job)
{
    const Bucket destination(job.text("to"), {});
    const fs::path source = job.inputs.at("artifact").path;
    // As with cp, a final slash means "into".
    if (job.text("to").ends_with('/') && !fs::is_directory(source))
        throw badInput(
            phrase("The artifact is one file, so `to` needs its name, as in %1NAME.", job.text("to")));
    destination.upload(source);
    logLine(phrase("Copied %1 to %2.", job.inputs.at("artifact").label, destination.url()));
    writeFile(job.outputs.at("url"), destination.url());
}

} // namespace trainyard
