#include "boards/board_export.h"

#include "base/clock.h"
#include "boards/board_document.h"
#include "boards/panel_view.h"
#include "kit/text.h"

#include <QSaveFile>

namespace trainyard {
namespace {

struct BoardExport {
    Q_DECLARE_TR_FUNCTIONS(trainyard::BoardExport)
};

void addPanelTo(BoardDocument& document, EngineClient& client, const api::BoardPanel& panel,
                const std::vector<ChartedRun>& runs)
{
    if (panel.kind == api::PanelKind::Note) {
        document.addNote(panel.title.empty() ? BoardExport::tr("Note") : qs(panel.title), qs(panel.text),
                         panel.wide);
        return;
    }
    document.addPlot(qs(panel.heading()), panel.wide, [&](QCPPainter& painter, QSize size) {
        PanelView(panel).paintOn(painter, size, PanelContent::fetch(client, panel, runs, size.width()));
    });
}

} // namespace

void drawBoard(const Workspace& workspace, const BoardOrder& order)
{
    EngineClient client(workspace, [](const std::string&) {});
    const api::Board board = client.call(api::getBoard, {order.board});
    const std::vector<ChartedRun> runs = chartedRunsOf(client, order.runs);
    Theme::instance().apply(false);

    const QString name = qs(order.file);
    QSaveFile file(name);
    bool drawn = false;
    if (file.open(QIODevice::WriteOnly)) {
        const auto open =
            name.endsWith(".pdf", Qt::CaseInsensitive) ? BoardDocument::pdf : BoardDocument::html;
        const auto document = open(file, qs(board.head.name),
                                   BoardExport::tr("Revision %1. Written on %2.")
                                       .arg(QString::number(board.head.revision), dateTimeText(now())));
        for (const auto& panel : board.layout.panels)
            addPanelTo(*document, client, panel, runs);
        document->addRuns(BoardExport::tr("Runs"), runs);
        drawn = document->finish();
    }
    if (!drawn || !file.commit())
        throw badInput(BoardExport::tr("Cannot write %1: %2").arg(name, file.errorString()).toStdString());
}

} // namespace trainyard
