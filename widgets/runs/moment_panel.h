#pragma once

#include "charts/trace.h"
#include "contract/charts.h"
#include "graph/run_watch.h"
#include "kit/controls.h"
#include "kit/text_table.h"

#include <QStackedWidget>
#include <QTabWidget>

namespace trainyard {

class LogView;

// What lies behind a point that was clicked: the log at that moment and, for a built-in trainer's loss, its
// batch.
class MomentPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit MomentPanel(EngineLink& engine);

    const std::string& run() const { return m_run.id(); }
    void present(const api::CurveAddress& address, const TraceColumn& column);
    void dismiss();

signals:
    void runStarted(const std::string& id);
    void failed(const QString& cause);

private:
    void offerBatch();
    void fetchBatch();
    void offerFork();

    RunWatch m_run;
    api::CurveAddress m_address;
    std::int64_t m_step = 0;
    double m_time = 0;
    LogView* m_log;
    QPushButton* m_fork = makeButton(MomentPanel::tr("Fork from before here"), [this] { offerFork(); });
    LatestCall m_checkpoints{m_run.engine()};
    EmptyState* m_noBatch = new EmptyState;
    TextTable* m_batch = new TextTable(MomentPanel::tr("Rows of the batch"));
    QStackedWidget* m_batchPages = new QStackedWidget;
    // One request at a time, since each starts a worker that reads the whole table.
    Refresher m_rows{[this] { fetchBatch(); }};
};

} // namespace trainyard
