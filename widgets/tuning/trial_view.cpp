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
    QStringList lines{tr("Trial %1: %2").arg(QString::number(trial.number), Study::lookOf(trial).word)};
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
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? Theme::colours().accent : Theme::colours().border);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setPen(Theme::colours().text);
    painter.setFont(Theme::font(Theme::kBodyText, true));
    painter.drawText(QRect(12, 2, width() - 24, kTitleHeight - 2), Qt::AlignVCenter, accessibleName());
    painter.setFont(Theme::font(Theme::kSmallText));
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
