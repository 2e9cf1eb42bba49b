#include "tuning/trial_view.h"

#include "kit/text.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace trainyard {
namespace {

double distanceTo(const QPolygonF& shape, QPointF point)
{
    double least = HUGE_VAL;
    for (qsizetype i = 0; i < shape.size(); ++i) {
        const QPointF along = shape[std::min(i + 1, shape.size() - 1)] - shape[i];
        const double share =
            QPointF::dotProduct(point - shape[i], along) / std::max(1e-9, QPointF::dotProduct(along, along));
        least = std::min(least, QLineF(point, shape[i] + std::clamp(share, 0.0, 1.0) * along).length());
    }
    return least;
}

} // namespace

Ticks ticksOf(const Dimension& dimension, std::size_t room, int count)
{
    Json values = dimension.values;
    if (!values.is_array()) {
        const double decades = dimension.logarithmic ? std::log10(dimension.most / dimension.least) : 0;
        const bool byDecade = decades >= 2 && decades < 13 && std::abs(decades - std::round(decades)) < 1e-9;
        values = dimension.spacedValues(byDecade ? static_cast<int>(std::lround(decades)) + 1 : count);
    }
    Ticks ticks;
    for (std::size_t i = 0; i < values.size(); i += (values.size() - 1) / room + 1)
        ticks.emplace_back(dimension.positionOf(values[i]), Study::valueText(values[i]));
    return ticks;
}

TrialView::TrialView(const QString& title)
{
    setAccessibleName(title);
    setAccessibleDescription(tr("Left and Right choose a trial, and Return opens its log."));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(160, 130);
}

void TrialView::present(const StudyPicture& picture)
{
    m_picture = picture;
    update();
}

int TrialView::trialNear(QPointF point) const
{
    int nearest = 0;
    double least = 8;
    for (const Trial* trial : m_picture.inPaintingOrder()) {
        const double distance = distanceTo(shapeOf(*trial), point);
        if (distance <= least && !m_picture.filteredOut.contains(trial->number))
            std::tie(nearest, least) = std::pair(trial->number, distance);
    }
    return nearest;
}

QString TrialView::tipFor(const Trial& trial) const
{
    QStringList lines{trial.colour
                          ? trial.label
                          : tr("Trial %1: %2").arg(QString::number(trial.number), Study::lookOf(trial).word)};
    if (!std::isnan(trial.value))
        lines << qs(study().tuning.metric) + "  " + metricText(trial.value);
    for (const auto& dimension : study().tuning.space.dimensions)
        lines << qs(dimension.name) + "  " + Study::valueText(trial.values.at(dimension.name));
    return plainTip(lines.join('\n'));
}

bool TrialView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Trial* trial = study().find(trialNear(help->pos()));
    QToolTip::showText(help->globalPos(), trial ? tipFor(*trial) : QString(), this);
    return true;
}

void TrialView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintOn(painter);
}

void TrialView::paintOn(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? Theme::colours().accent : Theme::colours().border);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setPen(Theme::colours().text);
    painter.setFont(Theme::font(Theme::kBodyText, true));
    const bool isEmpty = study().trials.empty();
    const int remarkWidth =
        isEmpty ? 0 : QFontMetrics(Theme::font(Theme::kSmallText)).horizontalAdvance(m_picture.remark);
    const QString title =
        painter.fontMetrics().elidedText(accessibleName(), Qt::ElideMiddle, width() - 52 - remarkWidth);
    const QRect heading(12, 2, width() - 24, kTitleHeight - 2);
    painter.drawText(heading, Qt::AlignVCenter, title);
    const int end = painter.fontMetrics().horizontalAdvance(title) + 8;
    painter.setFont(Theme::font(Theme::kSmallText));
    painter.setPen(Theme::colours().muted);
    if (isEmpty)
        painter.drawText(rect().adjusted(12, kTitleHeight, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_picture.remark);
    else
        painter.drawText(heading.adjusted(end, 0, 0, 0), Qt::AlignVCenter, m_picture.remark);
    paintContent(painter);
}

void TrialView::mousePressEvent(QMouseEvent* event)
{
    emit chosen(trialNear(event->position()));
}

void TrialView::mouseDoubleClickEvent(QMouseEvent* event)
{
    emit opened(trialNear(event->position()));
}

void TrialView::keyPressEvent(QKeyEvent* event)
{
    const int move = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (move != 0 && !study().trials.empty())
        emit chosen(std::clamp(m_picture.chosen + move, 1, study().trials.back().number));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit opened(m_picture.chosen);
    else
        QWidget::keyPressEvent(event);
}

} // namespace trainyard
