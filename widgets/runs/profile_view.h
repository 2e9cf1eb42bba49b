#pragma once

#include "contract/profiles.h"
#include "graph/run_watch.h"
#include "kit/controls.h"

#include <QElapsedTimer>

namespace trainyard {

class TraceView;

// The profiler traces that a run left: where each rank's time went, and the chosen trace's costliest kernels
// and timeline.
class ProfileView : public QWidget {
    Q_OBJECT

public:
    explicit ProfileView(RunWatch& run);

    bool hasTraces() const { return !m_files.empty(); }

signals:
    void tracesChanged();

protected:
    void showEvent(QShowEvent* /*event*/) override { summarise(); }

private:
    void lookForTraces();
    void takeFiles(std::vector<api::TraceFile> files);
    void summarise();
    void presentSummaries();
    void presentChosen();

    RunWatch& m_run;
    std::string m_listedRun;
    std::vector<api::TraceFile> m_files;
    std::vector<api::TraceSummary> m_summaries;
    LatestCall m_listing{m_run.engine()};
    LatestCall m_summarising{m_run.engine()};
    QElapsedTimer m_sinceListing;
    QTreeWidget* m_ranks = makeList(
        {tr("Rank"), tr("Length"), tr("Compute time"), tr("Communication"), tr("Idle"), tr("Trace")});
    QTreeWidget* m_kernels = makeList({tr("Own time"), tr("Calls"), tr("Costliest kernels")});
    QLabel* m_note = makeParagraph({}, "help");
    TraceView* m_timeline;
};

} // namespace trainyard
