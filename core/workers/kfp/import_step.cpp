#include "containers/kfp_conventions.h"
#include "workers/kfp/artifacts.h"
#include "workers/kfp/executor_input.h"
#include "workers/kfp/placeholders.h"
#include "workers/kfp/steps.h"

namespace trainyard {

void importArtifact(const WorkerJob& job)
{
    using namespace kfp;
    const TaskFolder task{fs::current_path(), fs::current_path()};
    const ExecutorInput input =
        prepareExecutorInput(job, task, job.option("context").contains("shared") ? sharedRunFolder() : "");
    const std::string port = job.text("port");
    ArtifactRecord record{.schema = job.text("schema"), .name = job.text("name")};
    if (job.option("metadata").is_object())
        record.metadata = Placeholders(input.message, input.facts).expandInside(job.option("metadata"));

    fs::path content;
    if (job.files.contains("path")) {
        content = job.files.at("path").path;
    } else {
        const Json& given = member(input.message.at("inputs").at("parameterValues"), "uri");
        const std::string uri = given.is_null() ? "" : plainText(given);
        if (uri.empty())
            throw badInput("The address of the artifact to import is empty.");
        if (localPathOf(uri).empty()) {
            record.uri = uri;
            record.name = fs::path(uri).filename();
        } else {
            content = (fs::path(job.text("folder")) / localPathOf(uri)).lexically_normal();
            record.name = (content.has_filename() ? content : content.parent_path()).filename();
            if (!fs::exists(content))
                throw badInput(phrase("There is nothing to import at %1.", content));
        }
    }
    if (content.empty()) {
        const std::string state = record.uri.starts_with("gs://") ? job.text("bucket_state") : "";
        if (state.empty())
            logWarning(phrase("%1 is not downloaded. Later steps get its address alone.", record.uri));
        // If what lies there may have changed, the steps that take it must get another key.
        writeFile(job.outputs.at(port),
                  phrase("%1, as of import %2\n", record.uri, state.empty() ? randomHex(16) : state));
    } else {
        // The engine stores what the link leads to.
        fs::create_symlink(content, job.outputs.at(port));
        record.parts[record.name] = "";
        logLine(phrase("Imported %1.", record.name));
    }
    record.write(job, port);
}

} // namespace trainyard
