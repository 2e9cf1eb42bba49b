#pragma once

#include "compute/finding_list.h"
#include "compute/gpu_grid.h"
#include "graph/run_watch.h"

#include <QElapsedTimer>
#include <QScrollArea>

namespace trainyard {

// A run's diagnosis, its GPUs, and where the ranks of a silent step stand.
class HealthView : public QScrollArea {
    Q_OBJECT

public:
    // `strip` gets the GPUs too while the run goes on and this view is out of sight.
    HealthView(RunWatch& run, GpuGrid* strip);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();
    void fetch();
    void present();
    void presentStacks();

    RunWatch& m_run;
    GpuGrid* m_strip;
    std::string m_diagnosedRun;
    std::optional<api::Diagnosis> m_diagnosis;
    std::vector<api::RankStack> m_shownStacks;
    FindingList* m_findings = new FindingList(false);
    QLabel* m_verdict = makeParagraph();
    GpuGrid* m_gpus = new GpuGrid(470);
    QLabel* m_gpuNote =
        makeParagraph(tr("The mean use and power, and the peak memory and temperature."), "help");
    QLabel* m_stacksTitle = makeLabel(tr("WHERE EACH SILENT RANK STANDS"), "section");
    QTreeWidget* m_stacks = makeList({tr("Rank"), tr("Place")});
    QElapsedTimer m_sinceAnswer;
    Refresher m_diagnosing{[this] { fetch(); }};
};

} // namespace trainyard
