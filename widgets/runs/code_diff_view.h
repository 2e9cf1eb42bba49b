#pragma once

#include "charts/chart_layout.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QPlainTextEdit>
#include <QStackedWidget>

namespace trainyard {

// How the code of two runs differs, file by file.
class CodeDiffView : public QStackedWidget {
    Q_OBJECT

public:
    explicit CodeDiffView(EngineLink& engine);

    // Anything but two runs is ignored. The changes lead from the baseline, else from the older one.
    void setRuns(const std::vector<ChartedRun>& runs);

protected:
    void showEvent(QShowEvent*) override { fetch(); }

private:
    void fetch();
    void present(const Json& difference);

    EngineLink& m_engine;
    std::vector<ChartedRun> m_runs;
    EmptyState* m_empty = new EmptyState;
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

} // namespace trainyard
