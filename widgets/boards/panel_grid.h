#pragma once

#include "boards/panel_view.h"
#include "kit/latest_call.h"

#include <QAbstractScrollArea>
#include <QTimer>

namespace trainyard {

// A board's panels in rows. Only those in view exist, and they are made and fetched one at a time, so that
// neither the memory nor the longest stall grows with the board.
class PanelGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit PanelGrid(EngineLink& engine);

    void present(const std::vector<api::BoardPanel>& panels, const std::vector<ChartedRun>& runs);
    void reveal(std::size_t panel);
    // Whether all the panels in view show the present runs.
    bool isSettled() const { return !m_next.isActive() && !m_call.isPending(); }

signals:
    void menuWanted(std::size_t panel, QPoint place);
    void runWanted(const std::string& id);

protected:
    void showEvent(QShowEvent*) override { refresh(); }
    void resizeEvent(QResizeEvent*) override { arrange(); }
    void scrollContentsBy(int, int) override { placePanels(); }

private:
    struct Shown {
        PanelView* view = nullptr;
        int fetched = 0; // the generation that it shows
    };

    void arrange();
    void placePanels();
    bool isInView(std::size_t panel) const;
    void refresh();
    void advance();
    void addPanel(std::size_t panel);
    void fetch(std::size_t panel);

    std::vector<api::BoardPanel> m_panels;
    std::vector<ChartedRun> m_runs;
    std::vector<QRect> m_cells;
    std::map<std::size_t, Shown> m_shown;
    int m_generation = 1; // counts the reasons to fetch again
    LatestCall m_call;
    QTimer m_next;
    QTimer m_growing; // runs from new points until they are fetched
};

} // namespace trainyard
