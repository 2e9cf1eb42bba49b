#include "compute/gpu_tile.h"

#include "kit/text.h"
#include "kit/theme.h"

#include <QPainter>

namespace trainyard {
namespace {

constexpr double kBytesInGibibyte = 1U << 30U;

QString troubleWord(const std::string& kind)
{
    return kind == "gpu_lost"        ? GpuTile::tr("Lost")
           : kind == "gpu_errors"    ? GpuTile::tr("Memory errors")
           : kind == "gpu_throttled" ? GpuTile::tr("Throttled")
           : kind == "gpu_hot"       ? GpuTile::tr("Too hot")
                                     : GpuTile::tr("Lagging");
}

QString throttlingText(std::optional<api::Throttling> throttling)
{
    return !throttling                                  ? GpuTile::tr("unavailable")
           : *throttling == api::Throttling::None       ? GpuTile::tr("none")
           : *throttling == api::Throttling::PowerLimit ? GpuTile::tr("at its power limit")
           : *throttling == api::Throttling::Heat       ? GpuTile::tr("by heat")
                                                        : GpuTile::tr("by its hardware");
}

QString numberOf(const api::GpuReading& reading)
{
    return reading.slice ? QStringLiteral("%1.%2").arg(reading.index).arg(*reading.slice)
                         : QString::number(reading.index);
}

QString briefly(std::optional<double> value, const char* unit, double divisor = 1)
{
    return (value ? QString::number(qRound(*value / divisor)) : QStringLiteral("–")) +
           QString::fromUtf8(unit);
}

void drawLine(QPainter& painter, const QRectF& area, const QString& text, Tone tone,
              Qt::Alignment side = Qt::AlignLeft)
{
    painter.setPen(Theme::colour(tone));
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter),
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, qRound(area.width())));
}

} // namespace

QString readingText(std::optional<double> value, const QString& unit, std::optional<double> limit)
{
    const auto number = [&](double amount) {
        return QLocale().toString(amount, 'f', unit == " GiB" ? 1 : 0);
    };
    if (!value)
        return GpuTile::tr("unavailable");
    return (limit ? GpuTile::tr("%1 of %2").arg(number(*value), number(*limit)) : number(*value)) + unit;
}

QString gibibytesText(std::optional<double> bytes, std::optional<double> limit)
{
    const auto scaled = [](std::optional<double> amount) {
        return amount ? std::optional(*amount / kBytesInGibibyte) : std::nullopt;
    };
    return readingText(scaled(bytes), " GiB", scaled(limit));
}

GpuTile::GpuTile(QWidget* parent) : QAbstractButton(parent)
{
    setFocusPolicy(Qt::TabFocus);
}

QSize GpuTile::leastSize(Size size)
{
    return size == Size::Large ? QSize(220, 108) : size == Size::Medium ? QSize(126, 54) : QSize(30, 22);
}

void GpuTile::setSize(Size size)
{
    m_size = size;
    update();
}

void GpuTile::present(const api::GpuStatus& gpu, const api::Finding* finding)
{
    m_gpu = gpu;
    m_trouble = finding ? troubleWord(finding->kind) : QString();
    setAccessibleName(tr("GPU %1 of %2").arg(numberOf(gpu.reading), qs(gpu.host)));
    setAccessibleDescription(describe(finding));
    setToolTip(plainTip(accessibleName() + '\n' + accessibleDescription()));
    setCursor(gpu.steps.empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    update();
}

QStringList GpuTile::holders() const
{
    QStringList names;
    for (const auto& holder : m_gpu.steps)
        names << tr("%1: %2").arg(qs(holder.title), qs(holder.step));
    for (const auto& process : m_gpu.reading.processes) {
        // In a container, the driver gives a step's own processes under ids that nobody here knows.
        if (!m_gpu.steps.empty() && (process.inStep || process.name.empty()))
            continue;
        names << (process.name.empty()
                      ? tr("process %1").arg(process.pid)
                      : tr("%1 of %2, process %3")
                            .arg(qs(process.name), qs(process.user), QString::number(process.pid)));
    }
    return names;
}

QString GpuTile::describe(const api::Finding* finding) const
{
    const api::GpuReading& reading = m_gpu.reading;
    QStringList lines{finding ? qs(api::wholeText(*finding)) : QString(),
                      qs(reading.name),
                      tr("Busy: %1").arg(readingText(reading.utilisation, "%")),
                      tr("Memory: %1").arg(gibibytesText(reading.memory, reading.memoryTotal)),
                      tr("Power: %1").arg(readingText(reading.power, " W", reading.powerLimit)),
                      tr("Temperature: %1").arg(readingText(reading.temperature, " °C")),
                      tr("Clock: %1").arg(readingText(reading.clock, " MHz")),
                      tr("Throttling: %1").arg(throttlingText(reading.throttling)),
                      tr("Memory errors: %1").arg(readingText(reading.memoryErrors, {})),
                      holders().isEmpty() ? tr("Free") : tr("Held by %1").arg(holders().join("; ")),
                      qs(reading.uuid)};
    lines.removeAll({});
    return lines.join('\n');
}

void GpuTile::paintEvent(QPaintEvent* /*event*/)
{
    const Theme::Colours& colours = Theme::colours();
    const bool sick = !m_trouble.isEmpty();
    const QRectF body = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? colours.accent : sick ? colours.bad : colours.border);
    painter.setBrush(sick ? Theme::tint(Tone::Bad, 45) : colours.raised);
    painter.drawRoundedRect(body, 4, 4);
    if (m_size != Size::Small) {
        paintFigures(painter);
        return;
    }
    const double share = m_gpu.reading.utilisation.value_or(0) / 100;
    painter.fillRect(QRectF(2, height() - 5, (width() - 4) * share, 3), sick ? colours.bad : colours.accent);
    painter.setFont(Theme::font(Theme::kSmallText, sick));
    drawLine(painter, body.adjusted(0, 0, 0, -3),
             sick ? numberOf(m_gpu.reading) + '!' : numberOf(m_gpu.reading), sick ? Tone::Bad : Tone::Text,
             Qt::AlignHCenter);
}

void GpuTile::paintHistory(QPainter& painter, const QRectF& area) const
{
    const auto& history = m_gpu.history;
    const Tone tone = m_trouble.isEmpty() ? Tone::Accent : Tone::Bad;
    const double step = area.width() / std::max(1.0, static_cast<double>(history.size()) - 1);
    // A reading that is missing leaves a gap.
    for (std::size_t i = 0; i < history.size(); ++i) {
        QPolygonF line;
        for (; i < history.size() && !std::isnan(history[i]); ++i)
            line << QPointF(area.left() + step * static_cast<double>(i),
                            area.bottom() - area.height() * history[i] / 100);
        if (line.isEmpty())
            continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::tint(tone, 50));
        painter.drawPolygon(QPolygonF(line) << QPointF(line.back().x(), area.bottom())
                                            << QPointF(line.front().x(), area.bottom()));
        painter.setPen(Theme::colour(tone));
        painter.drawPolyline(line);
    }
}

void GpuTile::paintFigures(QPainter& painter) const
{
    const api::GpuReading& reading = m_gpu.reading;
    const bool large = m_size == Size::Large;
    const bool sick = !m_trouble.isEmpty();
    const double margin = large ? 9 : 5;
    const double rowHeight = large ? 18 : 15;
    const auto rowAt = [&](double top) { return QRectF(margin, top, width() - 2 * margin, rowHeight); };

    const QRectF head = rowAt(large ? 6 : 2);
    painter.setFont(Theme::font(large ? Theme::kBodyText : Theme::kSmallText, true));
    const QString title = large ? tr("GPU %1").arg(numberOf(reading)) : numberOf(reading);
    drawLine(painter, head, title, sick ? Tone::Bad : Tone::Text);
    drawLine(painter, head, briefly(reading.utilisation, "%"), sick ? Tone::Bad : Tone::Text, Qt::AlignRight);
    const QRectF between = head.adjusted(large ? painter.fontMetrics().horizontalAdvance(title) + 8 : 22, 0,
                                         large ? -42 : -36, 0);
    painter.setFont(Theme::font(Theme::kSmallText));
    if (large)
        drawLine(painter, between, qs(reading.name), Tone::Muted);
    paintHistory(painter, large ? QRectF(margin, 28, head.width(), 28) : between.adjusted(0, 2, 0, -2));

    if (reading.memory && reading.memoryTotal && *reading.memoryTotal > 0) {
        const QRectF bar(margin, large ? 61 : height() - 5, head.width(), large ? 3 : 2);
        painter.fillRect(bar, Theme::colours().border);
        painter.fillRect(
            bar.adjusted(0, 0, bar.width() * (std::min(1.0, *reading.memory / *reading.memoryTotal) - 1), 0),
            Theme::seriesColour(2));
    }
    const QRectF figures = rowAt(large ? 67 : 17);
    painter.setFont(Theme::font(large ? Theme::kSmallText : Theme::kSmallText - 1));
    drawLine(painter, figures,
             large && reading.memory ? gibibytesText(reading.memory, reading.memoryTotal)
                                     : briefly(reading.memory, " GiB", kBytesInGibibyte),
             Tone::Text);
    drawLine(painter, figures,
             briefly(reading.power, " W") + (large ? "   " : "  ") + briefly(reading.temperature, " °C"),
             Tone::Text, Qt::AlignRight);

    QRectF foot = rowAt(large ? 85 : 32);
    QStringList notes{m_trouble, holders().isEmpty() ? tr("Free") : holders().join("; "),
                      reading.throttling == api::Throttling::PowerLimit ? throttlingText(reading.throttling)
                                                                        : QString()};
    notes.removeAll({});
    if (sick) {
        Theme::icon("problem", Tone::Bad)
            .paint(&painter, QRect(qRound(margin), qRound(foot.center().y()) - 6, 13, 13));
        foot.setLeft(margin + 16);
    }
    drawLine(painter, foot, notes.join(QStringLiteral(" · ")), sick ? Tone::Bad : Tone::Muted);
}

} // namespace trainyard
