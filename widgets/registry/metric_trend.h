#pragma once

#include "contract/models.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

class QCPGraph;

namespace trainyard {

class Plot;

// One metric across a model's versions, with its aliases marked. A click picks the nearest version.
class MetricTrend : public QWidget {
    Q_OBJECT

public:
    explicit MetricTrend(EngineLink& engine);

    // Fetches the model's points again. Null hides the chart.
    void present(const api::RegisteredModel* model);
    void mark(std::int64_t version);

signals:
    void metricChosen(const std::string& metric);
    void versionWanted(const std::string& reference);

private:
    void fetch();
    void offerMetrics(const Strings& names, const std::string& chosen);
    void drawPoints();
    void drawMarks();
    void pick(QPoint place);

    LatestCall m_fetching;
    api::RegisteredModel m_model; // without a name if there is none
    std::string m_preferred;      // what the user last chose
    std::map<std::int64_t, double> m_values;
    std::map<std::int64_t, std::string> m_tables; // the test rows of each
    std::int64_t m_marked = 0;
    ComboBox* m_metric = new ComboBox;
    QLabel* m_caption = makeLabel({}, "muted");
    Plot* m_plot;
    QCPGraph* m_all;
    QCPGraph* m_others; // those with other test rows
    QCPGraph* m_aliased;
    QCPGraph* m_current;
};

} // namespace trainyard
