#include "comparison/figures/card_view.h"

#include "kit/text.h"

#include <QAccessible>
#include <QClipboard>
#include <QGuiApplication>
#include <QToolTip>
#include <qcustomplot.h>

namespace trainyard {
namespace {

// A plain background in the canvas' colour, on which the cards stand out.
class Backdrop : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override { QPainter(this).fillRect(rect(), Theme::colours().canvas); }
};

} // namespace

CardView::CardView()
{
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void CardView::present(Card card)
{
    m_card = std::move(card);
    setAccessibleName(m_card.title.isEmpty() && m_card.figure ? m_card.figure->text() : m_card.title);
    setAccessibleDescription(m_card.note);
    findSpots();
    updateGeometry();
    update();
}

void CardView::findSpots()
{
    const QRect area = m_card.figureArea(size());
    m_spots = m_card.figure ? m_card.figure->spots(area.size()) : std::vector<Figure::Spot>();
    for (auto& spot : m_spots)
        spot.area.translate(area.topLeft());
    if (m_focused >= m_spots.size())
        m_focused = 0;
}

std::optional<std::size_t> CardView::spotAt(QPointF point) const
{
    const auto found =
        std::ranges::find_if(m_spots, [&](const auto& spot) { return spot.area.contains(point); });
    return found == m_spots.end() ? std::nullopt : std::optional<std::size_t>(found - m_spots.begin());
}

bool CardView::event(QEvent* event)
{
    if (event->type() == QEvent::FocusIn)
        m_usesKeys = static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason;
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const auto spot = spotAt(help->pos()))
        QToolTip::showText(help->globalPos(), plainTip(m_spots[*spot].text.left(1000)), this,
                           m_spots[*spot].area.toRect());
    return true;
}

void CardView::paintEvent(QPaintEvent* event)
{
    QCPPainter painter(this);
    painter.setClipRect(event->rect());
    m_card.paintFrame(painter, size());
    m_card.paintFigure(painter, size());

    QPainter& plain = painter;
    plain.setRenderHint(QPainter::Antialiasing);
    const auto outline = [&](const QRectF& area, const QPen& pen) {
        plain.setPen(pen);
        plain.setBrush(Qt::NoBrush);
        plain.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    };
    for (const auto& spot : m_spots) {
        if (spot.chosen && m_pointer && spot.area.contains(*m_pointer))
            fillRounded(plain, spot.area, Theme::tint(Tone::Muted, 30), 6);
        if (spot.isCurrent)
            outline(spot.area, QPen(Theme::colours().accent, 1.6));
    }
    if (hasFocus() && m_usesKeys)
        outline(m_spots.empty() ? QRectF(rect()) : m_spots[m_focused].area,
                QPen(Theme::colours().text, 1, Qt::DotLine));
    if (m_pointer && m_card.figure) {
        const QRect area = m_card.figureArea(size());
        plain.translate(area.topLeft());
        m_card.figure->paintPointer(plain, area.size(), *m_pointer - area.topLeft());
    }
}

void CardView::mouseMoveEvent(QMouseEvent* event)
{
    const auto before = m_pointer ? spotAt(*m_pointer) : std::nullopt;
    const auto spot = spotAt(event->position());
    m_pointer = event->position();
    setCursor(spot && m_spots[*spot].chosen ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (spot != before || (m_card.figure && m_card.figure->followsPointer()))
        update();
}

void CardView::mousePressEvent(QMouseEvent* event)
{
    m_usesKeys = false;
    if (const auto spot = spotAt(event->position()); spot && event->button() == Qt::LeftButton)
        choose(*spot);
}

void CardView::leaveEvent(QEvent*)
{
    m_pointer.reset();
    update();
}

void CardView::choose(std::size_t spot)
{
    m_focused = spot;
    update();
    // A copy, since the choice may well present another card.
    if (const auto chosen = m_spots[spot].chosen)
        chosen();
}

void CardView::moveFocusTowards(QPointF direction)
{
    const QPointF from = m_spots[m_focused].area.center();
    double nearest = HUGE_VAL;
    for (std::size_t spot = 0; spot < m_spots.size(); ++spot) {
        const QPointF offset = m_spots[spot].area.center() - from;
        const double ahead = QPointF::dotProduct(offset, direction);
        const double distance = ahead + 3 * (offset - ahead * direction).manhattanLength();
        if (ahead > 1 && distance < nearest)
            std::tie(nearest, m_focused) = std::pair(distance, spot);
    }
    const Figure::Spot& spot = m_spots[m_focused];
    setAccessibleDescription(spot.text);
    for (QWidget* outer = parentWidget(); outer; outer = outer->parentWidget()) {
        if (auto* scrolled = qobject_cast<QScrollArea*>(outer)) {
            const QPoint centre = mapTo(scrolled->widget(), spot.area.center().toPoint());
            scrolled->ensureVisible(centre.x(), centre.y());
            break;
        }
    }
    update();
}

void CardView::keyPressEvent(QKeyEvent* event)
{
    static const std::map<int, QPointF> directions = {
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    m_usesKeys = true;
    if (event->matches(QKeySequence::Copy) && m_card.figure)
        QGuiApplication::clipboard()->setText(m_card.figure->text());
    else if (!m_spots.empty() && directions.contains(key))
        moveFocusTowards(directions.at(key));
    else if (!m_spots.empty() && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space))
        choose(m_focused);
    else
        QWidget::keyPressEvent(event);
}

CardBoard::CardBoard()
{
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new Backdrop;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(kCardGap, kCardGap, kCardGap, kCardGap);
    layout->setSpacing(kCardGap);
    layout->addStretch(1);
    setWidget(content);
}

void CardBoard::present(const CardRows& rows)
{
    auto* layout = static_cast<QVBoxLayout*>(widget()->layout());
    while (m_views.size() < rows.size()) {
        layout->insertLayout(layout->count() - 1, new QHBoxLayout);
        m_views.emplace_back();
    }
    for (std::size_t row = 0; row < m_views.size(); ++row) {
        auto* line = static_cast<QHBoxLayout*>(layout->itemAt(static_cast<int>(row))->layout());
        const std::size_t wanted = row < rows.size() ? rows[row].size() : 0;
        while (m_views[row].size() < wanted)
            line->addWidget(m_views[row].emplace_back(new CardView));
        for (std::size_t place = 0; place < m_views[row].size(); ++place) {
            CardView* view = m_views[row][place];
            view->present(place < wanted ? rows[row][place] : Card());
            view->setVisible(place < wanted);
            line->setStretchFactor(view, view->card().stretch);
        }
    }
}

} // namespace trainyard
