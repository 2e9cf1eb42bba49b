#include "client/board_requests.h"

#include "client/report_requests.h"
#include "pipeline/yaml_tree.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

void refuseUnknownKeys(const YamlNode& map, const Json& sample, const fs::path& file)
{
    for (const auto& entry : map.entries) {
        if (!sample.contains(entry.key.text))
            throw badInput(phrase("%1:%2: There is no key '%3'.%4", file, entry.key.line,
                                  shortened(entry.key.text),
                                  suggestion(entry.key.text, keysOf(sample.get<Json::object_t>()))));
    }
}

// YAML reads `title: 2025` as a number, where a text is meant.
void takeAsText(YamlNode& node)
{
    node.quoted = node.quoted || (node.isScalar() && !node.isNull());
    for (auto& item : node.items)
        takeAsText(item);
}

void takeTextsIn(YamlNode& map)
{
    for (auto& entry : map.entries) {
        if (contains(Strings{"title", "text", "values", "runs"}, entry.key.text))
            takeAsText(entry.value);
        for (auto& item : entry.value.items)
            takeTextsIn(item);
    }
}

} // namespace

void writeBoard(const Workspace& workspace, BoardOrder order)
{
    const std::string extension = lowered(fs::path(order.file).extension().native());
    if (extension != ".html" && extension != ".pdf")
        throw badInput(Tr::tr("A board is written as .html or .pdf, which %1 is not.", order.file));
    order.file = drawableFile(order.file);
    drawWithoutDisplay(workspace, "--board", api::encode(order));
}

api::BoardLayout readBoardLayout(const fs::path& file)
{
    if (sizeOrZero(file) > kMaxPipelineBytes)
        throw badInput(phrase("%1 is too large for a board's layout.", file));
    Problems problems;
    YamlNode document = parseYaml(readFile(file), problems).value_or(YamlNode());
    if (!problems.empty())
        throw badInput(phrase("%1:%2: %3", file, problems.front().line, problems.front().message));
    if (!document.isMap())
        throw badInput(phrase("%1 is not a board's layout, which has a list of `panels`.", file));
    refuseUnknownKeys(document, api::encode(api::BoardLayout{.runs = Strings{""}}), file);
    const Json panel = api::encode(api::BoardPanel{.title = "-", .values = Strings{""}, .text = "-"});
    for (const auto& item : document["panels"].items)
        refuseUnknownKeys(item, panel, file);
    takeTextsIn(document);
    try {
        return api::decode<api::BoardLayout>(document.toJson());
    } catch (const Error& error) {
        throw badInput(phrase("%1: %2", file, error.what()));
    }
}

std::vector<api::Run> runsOfProject(EngineClient& client, const std::string& project,
                                    const api::ListRuns& query)
{
    const api::RunTable table =
        client.call(api::queryRuns, {{.limit = query.limit.value_or(INT64_MAX), .project = project}});
    std::vector<api::Run> runs;
    runs.reserve(table.rows.size());
    for (const auto& row : table.rows)
        runs.push_back(query.steps ? client.call(api::getRun, {row.run.id}) : api::Run(row.run));
    return runs;
}

api::ProjectSummary projectNamed(EngineClient& client, const std::string& name)
{
    Strings names;
    for (auto& project : client.call(api::listProjects)) {
        if (project.name == name)
            return std::move(project);
        names.push_back(project.name);
    }
    throw Error(ErrorCode::NotFound,
                phrase("There is no project '%1'.%2", shortened(name), suggestion(name, names)));
}

} // namespace trainyard
