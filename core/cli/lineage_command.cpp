#include "base/content/file_tree.h"
#include "cli/model_commands.h"
#include "cli/terminal.h"

namespace trainyard {
namespace {

std::string describeLineage(const Json& steps)
{
    constexpr std::size_t kShortDigest = 12;
    std::string text;
    for (const auto& step : steps) {
        text += phrase("%1 (%2), in run %3\n", plainText(step.at("step")), plainText(step.at("uses")),
                       plainText(step.at("run")));
        std::vector<Strings> rows;
        for (const auto& [port, input] : step.at("inputs").items())
            rows.push_back({"", "input " + port,
                            phrase("%1 from %2", plainText(input.at("digest")).substr(0, kShortDigest),
                                   plainText(input.at("from")))});
        for (const auto& [part, label] : {std::pair("files", "file at "), {"code", "code "}}) {
            for (const auto& [name, digest] : member(step, part).items())
                rows.push_back({"", label + name, plainText(digest).substr(0, kShortDigest)});
        }
        if (step.contains("command"))
            rows.push_back({"", "command", jsonText(step.at("command"))});
        for (const auto& [name, value] : member(step, "parameters").items())
            rows.push_back({"", name, shortened(jsonText(value), 100)});
        text += alignedRows(rows);
    }
    return text;
}

Exit showModelsFrom(const Invocation& call, const std::string& digest)
{
    const Json versions = call.client.call({.path = {"models"}, .query = {{"search", "source:" + digest}}});
    return call.show(versions, [&] {
        std::vector<Strings> rows{{"MODEL", "ALIASES", "CREATED", "RUN"}};
        for (const auto& version : versions)
            rows.push_back({referenceOf(version), join(version.at("aliases")),
                            timeText(version.at("created")), version.value("run", "")});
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
            call, digest.empty() ? plainText(call.client.call({.path = {"models", subject}}).at("digest"))
                                 : digest);
    try {
        const Json steps =
            call.client.call({.path = digest.empty() ? Strings{"models", subject, "lineage"}
                                                     : Strings{"artifacts", digest, "lineage"}});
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
