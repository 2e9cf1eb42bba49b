#pragma once

#include "charts/live_chart.h"

#include <QAbstractScrollArea>

namespace trainyard {

// A plan's charts under their groups' headings. Only those in view exist, so there can be thousands.
class ChartGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    // `makeChart` is called when another is needed; charts that scroll out of view are used again.
    explicit ChartGrid(std::function<LiveChart*()> makeChart);

    void present(std::shared_ptr<const ChartLayout> plan, std::vector<std::size_t> entries);
    void setView(const ChartView& view);
    const std::map<std::size_t, LiveChart*>& charts() const { return m_shown; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { arrange(); }
    void scrollContentsBy(int, int) override { placeCharts(); }

private:
    struct Heading {
        QString text;
        int y = 0;
    };

    void arrange();
    void placeCharts();

    std::function<LiveChart*()> m_makeChart;
    std::shared_ptr<const ChartLayout> m_plan;
    std::vector<std::size_t> m_entries;
    ChartView m_view;
    std::vector<QRect> m_cells; // by place in m_entries
    std::vector<Heading> m_headings;
    std::map<std::size_t, LiveChart*> m_shown; // by entry
    std::vector<LiveChart*> m_spare;
};

} // namespace trainyard
