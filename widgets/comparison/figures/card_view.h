#pragma once

#include "comparison/figures/figure.h"

#include <QScrollArea>

#include <optional>

namespace trainyard {

// Shows a card. The arrow keys move between its figure's spots, Return chooses one, and Ctrl+C copies all.
class CardView : public QWidget {
    Q_OBJECT

public:
    CardView();

    const Card& card() const { return m_card; }
    void present(Card card);
    // In this widget's coordinates.
    const std::vector<Figure::Spot>& spots() const { return m_spots; }

    int heightForWidth(int width) const override { return m_card.heightFor(width); }
    QSize sizeHint() const override { return {kLeastWidth, heightForWidth(width())}; }
    QSize minimumSizeHint() const override { return {kLeastWidth, 0}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { findSpots(); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    static constexpr int kLeastWidth = 200;

    void findSpots();
    std::optional<std::size_t> spotAt(QPointF point) const;
    void moveFocusTowards(QPointF direction);
    void choose(std::size_t spot);

    Card m_card;
    std::vector<Figure::Spot> m_spots;
    std::optional<QPointF> m_pointer;
    std::size_t m_focused = 0;
    bool m_usesKeys = false;
};

// Rows of cards that scroll together. The views stay when the cards are replaced, and so does the focus.
class CardBoard : public QScrollArea {
public:
    CardBoard();
    void present(const CardRows& rows);

private:
    std::vector<std::vector<CardView*>> m_views;
};

} // namespace trainyard
