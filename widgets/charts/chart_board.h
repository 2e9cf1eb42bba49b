#pragma once

#include "charts/chart_grid.h"
#include "kit/controls.h"

#include <QLineEdit>
#include <QSlider>
#include <QStackedWidget>

namespace trainyard {

// The charts of one or more runs, with one cursor and one zoom. It fetches only while it is visible.
class ChartBoard : public QWidget {
    Q_OBJECT

public:
    explicit ChartBoard(EngineLink& engine);

    void setRuns(const std::vector<ChartedRun>& runs);
    // Narrows the board to that step, if it has charts.
    void setStep(const std::string& step);

signals:
    void pointChosen(const trainyard::api::CurveAddress& address, const trainyard::TraceColumn& column);

protected:
    void showEvent(QShowEvent*) override { m_planning.request(); }

private:
    QWidget* makeToolbar();
    LiveChart* makeChart();
    void take(const api::Event& event);
    void replan();
    void fetchPlan();
    void presentPlan();
    void zoomTo(std::optional<std::pair<double, double>> range);
    void applyView();

    EngineLink& m_engine;
    std::vector<ChartedRun> m_runs;
    ChartOptions m_options;
    ChartView m_view;
    std::shared_ptr<const ChartLayout> m_plan = std::make_shared<ChartLayout>();
    QLineEdit* m_filter = makeSearchField(tr("Filter charts"));
    ComboBox* m_axis = new ComboBox;
    QSlider* m_smoothing = new QSlider(Qt::Horizontal);
    QPushButton* m_follow = makeButton(tr("Follow live"), [this] { zoomTo({}); });
    QAction* m_overSeeds = nullptr;
    QWidget* m_toolbar = nullptr;
    Banner* m_banner = new Banner;
    EmptyState* m_empty = new EmptyState;
    ChartGrid* m_grid = new ChartGrid([this] { return makeChart(); });
    QStackedWidget* m_pages = new QStackedWidget;
    Refresher m_planning{[this] { fetchPlan(); }};
};

} // namespace trainyard
