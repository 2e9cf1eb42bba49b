#include "base/content/file_tree.h"
#include "cli/model_commands.h"
#include "cli/terminal.h"
#include "contract/lineage.h"

namespace trainyard {
namespace {

std::string describeLineage(const api::Lineage& steps)
{
    constexpr std::size_t kShortDigest = 12;
    std::string text;
    for (const auto& step : steps) {
        text += phrase("%1 (%2), in run %3\n", step.step, step.uses, step.run);
        std::vector<Strings> rows;
        rows.reserve(step.inputs.size());
        for (const auto& [port, input] : step.inputs)
            rows.push_back(
                {"", "input " + port,
                 phrase("%1 from %2", input.digest.value_or("null").substr(0, kShortDigest), input.from)});
        for (const auto& [option, digest] : step.files)
            rows.push_back({"", "file at " + option, digest.substr(0, kShortDigest)});
        for (const auto& [path, digest] : step.code)
            rows.push_back({"", "code " + path, digest.substr(0, kShortDigest)});
        if (!step.command.empty())
            rows.push_back({"", "command", jsonText(api::encode(step.command))});
        if (const auto& parameters = step.parameters) {
            for (const auto& [name, value] : parameters->items())
                rows.push_back({"", name, shortened(jsonText(value), 100)});
        }
        text += alignedRows(rows);
    }
    return text;
}

Exit showModelsFrom(const Invocation& call, const std::string& digest)
{
    const auto versions = call.client.call(api::listVersions, {.search = "source:" + digest});
    return call.show(versions, [&] {
        std::vector<Strings> rows{{"MODEL", "ALIASES", "CREATED", "RUN"}};
        for (const auto& version : versions)
            rows.push_back(
                {version.reference(), join(version.aliases), timeText(version.created), version.run});
        return versions.empty() ? "No registered model came from this content." : alignedRows(rows);
    });
}

Exit lineageCommand(const Invocation& call)
{
    const std::string subject = plainReference(call.arguments.text("SUBJECT"));
    const bool isPath = contains(subject, '/') || fs::is_regular_file(subject);
    const std::string digest =
        isDigest(subject) ? subject
        : isPath          ? scanTree(subject, FileHasher(call.client.workspace().digestMemo())).digest()
                          : "";
    if (call.arguments.has("--models"))
        return showModelsFrom(
            call, digest.empty() ? call.client.call(api::getVersion, {subject}).summary.digest : digest);
    try {
        const api::Lineage steps = digest.empty() ? call.client.call(api::getVersionLineage, {subject})
                                                  : call.client.call(api::getArtifactLineage, {digest});
        return call.show(steps, [&] {
            return steps.empty() ? "It was registered from a folder, so no step is on record."
                                 : describeLineage(steps);
        });
    } catch (const Error& error) {
        if (digest.empty() || error.code() != ErrorCode::NotFound)
            throw;
        throw Error(error.code(),
                    phrase("%1 With --models, this lists the models that came from it.", error.what()));
    }
}

} // namespace

void addLineageCommand(const Grammar& root)
{
    root.command("lineage", "Show the steps, inputs, code and parameters behind something", lineageCommand)
        .takes("SUBJECT", "A model version, a digest, or a copy of an artifact or of a data file")
        .flag("--models", "The other way: list every version that came from it");
}

} // namespace trainyard
