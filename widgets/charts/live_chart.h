#pragma once

#include "charts/chart_layout.h"
#include "kit/engine_link.h"

#include <QElapsedTimer>

class QToolButton;

namespace trainyard {

// What all the charts of a board share.
struct ChartView {
    XAxis axis = XAxis::Steps;
    std::optional<std::pair<double, double>> range; // none while it follows the runs
    double smoothing = 0;
    bool logarithmic = false;
    bool abandoned = false;
};

// A chart of one entry of a plan, which fetches its own columns.
class LiveChart : public Chart {
    Q_OBJECT

public:
    explicit LiveChart(EngineLink& engine);

    const std::string& name() const { return m_name; }
    void assign(std::shared_ptr<const ChartLayout> plan, std::size_t entry, const ChartView& view);
    // For new points. The slower the answers, the less often it asks, so that watching does not slow the
    // training.
    void refreshSoon();
    // PNG, PDF or CSV, by the file's extension.
    void exportTo(const QString& file);

signals:
    void soloWanted(const QString& title);
    void failed(const QString& cause);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    using Content = std::shared_ptr<const ChartContent>;

    api::ChartRequest request() const;
    std::function<Content(EngineClient&)> contentFetcher(const api::ChartRequest& body) const;
    void fetch();
    void showMenu(QPoint place);

    EngineLink& m_engine;
    std::shared_ptr<const ChartLayout> m_plan;
    std::size_t m_entry = 0;
    std::string m_name;
    ChartView m_view;
    QToolButton* m_menuButton;
    QTimer m_soon;
    QElapsedTimer m_sinceAnswer;
    qint64 m_answerMilliseconds = 0;
    // Not a LatestCall: new points and a dragged range keep asking, and would cancel every answer.
    Refresher m_columns{[this] { fetch(); }};
};

} // namespace trainyard
