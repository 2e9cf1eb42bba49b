#pragma once

#include "charts/chart_layout.h"
#include "kit/controls.h"
#include "kit/engine_link.h"
#include "kit/text_table.h"

#include <QCheckBox>
#include <QLineEdit>

namespace trainyard {

// The parameters and last metrics of one run, or of several side by side, with their distance from the
// baseline.
class ValuesView : public QWidget {
    Q_OBJECT

public:
    explicit ValuesView(EngineLink& engine);
    void setRuns(const std::vector<ChartedRun>& runs);

protected:
    void showEvent(QShowEvent*) override { m_values.request(); }

private:
    void fetch();

    EngineLink& m_engine;
    std::vector<ChartedRun> m_runs;
    QLineEdit* m_filter = makeSearchField(tr("Filter by name"));
    QCheckBox* m_onlyDiffering = new QCheckBox(tr("Only the parameters that differ"));
    TextTable* m_params = new TextTable(tr("Parameters"));
    TextTable* m_metrics = new TextTable(tr("Metrics"));
    QTimer m_soon;
    Refresher m_values{[this] { fetch(); }};
};

} // namespace trainyard
