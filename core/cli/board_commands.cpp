#include "cli/board_commands.h"

#include "cli/terminal.h"
#include "client/board_requests.h"
#include "pipeline/project_name.h"

namespace trainyard {

// What `boards export --json` prints.
struct WrittenBoard {
    std::string output;
    Strings runs;
};

namespace {

std::string typedProject(const std::string& text)
{
    return text == "." ? projectNameOf(fs::current_path()) : std::string(trimmed(text));
}

Exit listProjectsCommand(const Invocation& call)
{
    const auto projects = call.client.call(api::listProjects);
    return call.show(projects, [&] {
        std::vector<Strings> rows{{"PROJECT", "RUNS", "LAST RUN", "MODELS", "ENDPOINTS"}};
        for (const auto& project : projects)
            rows.push_back({project.name, toText(project.runs), timeText(project.lastStarted),
                            shortened(join(project.models)), shortened(join(project.endpoints))});
        return projects.empty() ? "No projects yet. A run belongs to that of its repository or folder."
                                : alignedRows(rows);
    });
}

Exit moveRunCommand(const Invocation& call)
{
    const api::Run run =
        call.client.call(api::relabelRun, {call.arguments.text("RUN"),
                                           {.project = typedProject(call.arguments.text("PROJECT"))}});
    return call.show(run, [&] {
        return phrase(run.project.empty() ? "Run %1 is in no project." : "Run %1 is in the project %2.",
                      run.id, run.project);
    });
}

std::string boardRevisionRows(const std::vector<api::BoardRevision>& revisions)
{
    std::vector<Strings> rows{{"BOARD", "REVISION", "SAVED", "AUTHOR"}};
    for (const auto& [name, revision, saved, author] : revisions)
        rows.push_back({name, toText(revision), timeText(saved), author});
    return alignedRows(rows);
}

Exit listBoardsCommand(const Invocation& call)
{
    const auto boards = call.arguments.has("BOARD")
                            ? call.client.call(api::getBoard, {call.arguments.text("BOARD")}).history
                            : call.client.call(api::listBoards);
    return call.show(boards, [&] {
        return boards.empty()
                   ? "No boards yet. Make one in the window, or with: trainyard boards save BOARD FILE"
                   : boardRevisionRows(boards);
    });
}

Exit showBoardCommand(const Invocation& call)
{
    const api::Board board =
        call.client.call(api::getBoard, {call.arguments.text("BOARD"), call.arguments.whole("--revision")});
    return call.show(board.layout, [&] { return jsonText(api::encode(board.layout), 2); });
}

Exit saveBoardCommand(const Invocation& call)
{
    const std::string name = call.arguments.text("BOARD");
    if (name.empty() || name.find('/') != std::string::npos)
        throw badInput("A board needs a name, without / in it.");
    const api::Board board = call.client.call(
        api::saveBoard, {.board = name, .body = readBoardLayout(call.arguments.text("LAYOUT"))});
    return call.show(board, [&] { return phrase("Board %1 is at revision %2.", name, board.head.revision); });
}

Exit deleteBoardCommand(const Invocation& call)
{
    const api::Board board = call.client.call(api::deleteBoard, {call.arguments.text("BOARD")});
    return call.show(board, [&] { return phrase("Deleted board %1.", board.head.name); });
}

Strings runsToExport(const Invocation& call, const api::Board& board)
{
    const Arguments& arguments = call.arguments;
    api::RunQuery query{.filter = arguments.text("--filter"),
                        .limit = static_cast<std::int64_t>(api::kMostBoardRuns),
                        .project = chosenProject(call).value_or(api::ProjectSummary()).name};
    for (const auto& run : arguments.all("RUNS"))
        query.runs.push_back(call.client.call(api::getRun, {run}).id);
    if (query.runs.empty() && query.filter.empty() && query.project.empty())
        query.runs = board.layout.runs;
    const api::RunTable table = call.client.call(api::queryRuns, {query});
    if (table.rows.empty())
        throw badInput("No run matches, so the board has nothing to show.");
    if (table.matching > table.rows.size())
        printLine(
            phrase("note: The board shows the latest %1 of %2 runs.", table.rows.size(), table.matching),
            stderr);
    Strings ids;
    ids.reserve(table.rows.size());
    for (const auto& row : table.rows)
        ids.push_back(row.run.id);
    return ids;
}

Exit exportBoardCommand(const Invocation& call)
{
    const api::Board board = call.client.call(api::getBoard, {call.arguments.text("BOARD")});
    const WrittenBoard written{call.arguments.text("--output"), runsToExport(call, board)};
    writeBoard(call.client.workspace(), {board.head.name, written.runs, written.output});
    return call.show(written,
                     [&] { return phrase("Wrote board %1 to %2.", board.head.name, written.output); });
}

} // namespace

std::string projectArgument(const Arguments& arguments)
{
    return typedProject(arguments.text("--project"));
}

std::optional<api::ProjectSummary> chosenProject(const Invocation& call)
{
    if (!call.arguments.has("--project"))
        return std::nullopt;
    return projectNamed(call.client, projectArgument(call.arguments));
}

void addBoardCommands(const Grammar& root)
{
    using Need = Grammar::Need;
    root.group("projects", "Look at projects")
        .command("list", "List the projects, with their models and endpoints", listProjectsCommand);
    commandOnRun(root.group("runs"), "move", "Move a run to another project", moveRunCommand)
        .takes("PROJECT", "Its name, which may be new");

    const Grammar boards = root.group("boards", "Keep and export layouts of charts");
    boards.command("list", "List the boards", listBoardsCommand)
        .takes("BOARD", "List this board's revisions instead", Need::Optional);
    boards.command("show", "Print a board's layout", showBoardCommand)
        .takes("BOARD", "Its name")
        .takes("--revision", "An earlier revision")
        .valueIs("INT");
    boards.command("save", "Save a layout as a board's next revision", saveBoardCommand)
        .takes("BOARD", "Its name")
        .takes("LAYOUT", "A YAML or JSON file");
    boards.command("export", "Write a board as one HTML or PDF file", exportBoardCommand)
        .takes("BOARD", "Its name")
        .takesMany("RUNS", "Default: the runs that the board keeps, or else the latest", Need::Optional)
        .takes("-o,--output", "The .html or .pdf file", Need::Required)
        .valueIs("FILE")
        .takes("--filter", "Only the runs that match, as in `runs table`")
        .takes("--project", kProjectHelp);
    boards.command("delete", "Delete a board with its revisions", deleteBoardCommand)
        .takes("BOARD", "Its name");
}

} // namespace trainyard
