#pragma once

#include "common/controls.h"
#include "graph/graph_view.h"
#include "runs/run_watch.h"

#include <QStackedWidget>

namespace trainyard {

// The latest runs, and the chosen one's graph as it was run.
class RunsPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit RunsPage(EngineLink& engine);
    void showRun(const std::string& id);

signals:
    void pipelineWanted(const QString& file);

protected:
    void showEvent(QShowEvent*) override { m_listing.request(); }

private:
    void fetchList();
    void presentList(const Json& runs);
    void presentRun();
    void retry();

    RunWatch m_run;
    Pipeline m_pipeline;
    QTreeWidget* m_list = makeList({tr("Pipeline"), tr("State"), tr("Started")});
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_details = makeParagraph({}, "muted");
    QPushButton* m_cancel;
    QPushButton* m_retry;
    QPushButton* m_open =
        makeButton(tr("Open pipeline"), [this] { emit pipelineWanted(textOf(member(m_run.run(), "file"))); });
    Banner* m_banner = new Banner;
    GraphView* m_view = new GraphView;
    Refresher m_listing{[this] { fetchList(); }};
};

} // namespace trainyard
