#pragma once

#include "charts/chart_layout.h"
#include "contract/differences.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QPlainTextEdit>
#include <QStackedWidget>

namespace trainyard {

// How the code of two runs differs, file by file.
class CodeDiffView : public QStackedWidget {
    Q_OBJECT

public:
    explicit CodeDiffView(EngineLink& engine);

    // Anything but two runs is ignored. The changes lead from the baseline, or else from the older run.
    void setRuns(const std::vector<ChartedRun>& runs);

protected:
    void showEvent(QShowEvent*) override { fetch(); }

private:
    void fetch();
    void present(const api::RunDifference& difference);

    LatestCall m_call;
    std::vector<ChartedRun> m_runs;
    EmptyState* m_empty = new EmptyState;
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

} // namespace trainyard
