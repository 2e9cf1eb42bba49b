#include "features/tracking/boards/panel_data.h"
#include "features/tracking/feature.h"
#include "store/board_store.h"

namespace trainyard {
namespace {

constexpr std::size_t kMostPanels = 200;
constexpr std::size_t kLongestBoardName = 120;

void checkBoard(const std::string& name, const api::BoardLayout& layout)
{
    const auto isUnfit = [](unsigned char byte) { return byte < ' ' || byte == '/'; };
    if (name.empty() || name.size() > kLongestBoardName || name != trimmed(name) ||
        std::ranges::any_of(name, isUnfit))
        throw badInput(
            phrase("A board's name is a line of 1 to %1 bytes, without / and without spaces at its ends.",
                   kLongestBoardName));
    if (layout.version != api::BoardLayout().version)
        throw badInput(phrase("The layout has version %1, and this Trainyard reads version %2.",
                              layout.version, api::BoardLayout().version));
    if (layout.panels.size() > kMostPanels || layout.runs.size() > api::kMostBoardRuns)
        throw Error(ErrorCode::TooLarge,
                    phrase("A board has %1 panels and %2 runs at most.", kMostPanels, api::kMostBoardRuns));
    for (std::size_t i = 0; i < layout.panels.size(); ++i) {
        try {
            checkPanel(layout.panels[i]);
        } catch (const Error& error) {
            throw badInput(phrase("Panel %1: %2", i + 1, error.what()));
        }
    }
}

std::vector<api::BoardRevision> listBoards(const Workspace& workspace, const api::NoParams& /*asked*/)
{
    Reader reader(workspace);
    return BoardStore(reader.database).all();
}

api::Board getBoard(const Workspace& workspace, const api::GetBoard& asked)
{
    Reader reader(workspace);
    return BoardStore(reader.database).board(asked.board, asked.revision);
}

api::Board saveBoard(Storage& storage, const api::SaveBoard& asked, const Request& request)
{
    checkBoard(asked.board, asked.body);
    return callOnMainThread([&] {
        api::BoardLayout layout = asked.body;
        // A run that was deleted meanwhile stays, since earlier revisions may name it.
        for (auto& run : layout.runs)
            run = storage.runs.isTaken(run) ? run : storage.runs.run(run).id;
        BoardStore store(storage.database);
        const std::int64_t latest = store.latestRevision(asked.board);
        if (asked.after && *asked.after != latest)
            throw Error(ErrorCode::Conflict,
                        phrase(*asked.after == 0 ? "There is a board '%1' already."
                                                 : "Board '%1' has been changed elsewhere.",
                               asked.board));
        if (latest == 0 || api::encode(store.board(asked.board).layout) != api::encode(layout))
            store.addRevision(asked.board, layout, request.caller.name);
        return store.board(asked.board);
    });
}

api::Board deleteBoard(Storage& storage, const api::BoardRef& asked)
{
    BoardStore store(storage.database);
    api::Board board = store.board(asked.board);
    store.remove(asked.board);
    return board;
}

api::PanelData drawPanel(const Workspace& workspace, const api::DrawPanel& asked)
{
    Reader reader(workspace);
    return panelData(reader, asked.body);
}

} // namespace

Routes boardRoutes(Storage& storage)
{
    return {
        serve(api::listBoards, listBoards, storage.workspace),
        serve(api::getBoard, getBoard, storage.workspace),
        serve(api::saveBoard, saveBoard, storage),
        serveOnMainThread(api::deleteBoard, deleteBoard, storage),
        serve(api::drawPanel, drawPanel, storage.workspace),
    };
}

} // namespace trainyard
