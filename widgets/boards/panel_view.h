#pragma once

#include "boards/panel_content.h"

#include <QWidget>

class QCPPainter;
class QToolButton;

namespace trainyard {

class ParallelCoordinates;
class TrialView;

// One panel of a board, with the button for its menu. Its owner fetches what it shows.
class PanelView : public QWidget {
    Q_OBJECT

public:
    explicit PanelView(api::BoardPanel panel);

    const api::BoardPanel& panel() const { return m_panel; }
    // In steps. None unless the user has zoomed.
    std::optional<Span> range() const { return m_range; }
    void present(const PanelContent& content);
    // Draws a plot that is not on screen, as vectors and text.
    void paintOn(QCPPainter& painter, QSize size, const PanelContent& content);

signals:
    void rangeChanged();
    void menuWanted(QPoint place);
    void runWanted(const std::string& id);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QWidget* makeChart();
    QWidget* makePoints();
    QWidget* makeNote();
    void presentPoints();

    api::BoardPanel m_panel;
    std::optional<Span> m_range;
    StudyPicture m_picture;
    Chart* m_chart = nullptr;
    TrialView* m_points = nullptr;
    ParallelCoordinates* m_parallel = nullptr;
    QToolButton* m_menuButton = nullptr;
};

} // namespace trainyard
