#include "comparison/figures/table_figure.h"

#include <qcustomplot.h>

#include <numeric>

namespace trainyard {
namespace {

constexpr int kCellPadding = 6;

int heightOf(const TableFigure::Row& row)
{
    return row.cells.empty() ? 18 : 28;
}

QString textOfRow(const TableFigure::Row& row, const QString& separator)
{
    QStringList texts;
    for (const auto& cell : row.cells) {
        if (!cell.interval)
            texts << (cell.detail.isEmpty() ? cell.text : cell.text + ' ' + cell.detail);
    }
    return row.cells.empty() ? row.code : texts.join(separator);
}

void paintCell(QPainter& painter, QRectF area, const TableFigure::Cell& cell, int barStart)
{
    if (cell.interval) {
        paintInterval(painter, area, *cell.interval, cell.tone);
        return;
    }
    if (!cell.icon.isEmpty()) {
        Theme::icon(cell.icon, cell.tone)
            .paint(&painter, QRectF(area.left(), area.center().y() - 8, 16, 16).toRect());
        area.setLeft(area.left() + 21);
    }
    if (cell.bar) {
        QRectF track(area.left() + barStart, area.center().y() - 4, std::max(0.0, area.width() - barStart),
                     8);
        fillRounded(painter, track, Theme::tint(Tone::Muted, 24), 3);
        track.setWidth(track.width() * std::clamp(*cell.bar, 0.0, 1.0));
        fillRounded(painter, track, Theme::seriesColour(cell.series), 3);
    } else if (cell.series >= 0) {
        drawDot(painter, {area.left() + 4, area.center().y()}, Theme::seriesColour(cell.series));
        area.setLeft(area.left() + 14);
    }
    const double used = drawLine(painter, area, cell.text, {.tone = cell.tone, .bold = cell.bold});
    area.adjust(used + 6, 2, 0, 0);
    if (area.width() > 24)
        drawLine(painter, area, cell.detail, kSmallInk);
}

void paintCode(QPainter& painter, const QRectF& area, const QString& line)
{
    const Tone tone = line.startsWith('+') ? Tone::Good : line.startsWith('-') ? Tone::Bad : Tone::Muted;
    painter.fillRect(area, Theme::tint(tone, tone == Tone::Muted ? 14 : 34));
    painter.setFont(Theme::codeFont());
    painter.setPen(Theme::colour(tone == Tone::Muted ? tone : Tone::Text));
    const QRectF inside = area.adjusted(kCellPadding, 0, -kCellPadding, 0);
    painter.drawText(inside, Qt::AlignVCenter,
                     QFontMetricsF(Theme::codeFont()).elidedText(line, Qt::ElideRight, inside.width()));
}

} // namespace

void paintInterval(QPainter& painter, const QRectF& area, const IntervalMark& mark, Tone tone)
{
    const auto place = [&](double value) {
        const double share = mark.reach > 0 ? std::clamp(value / mark.reach, -1.0, 1.0) : 0;
        return area.center().x() + share * (area.width() / 2 - 4);
    };
    const double y = area.center().y();
    painter.setPen(QPen(Theme::tint(Tone::Muted, 130), 1));
    painter.drawLine(QLineF(place(0), area.top(), place(0), area.bottom()));
    if (std::isfinite(mark.low) && std::isfinite(mark.high))
        fillRounded(painter, QRectF(QPointF(place(mark.low), y - 3), QPointF(place(mark.high), y + 3)),
                    Theme::tint(tone, 110), 3);
    if (std::isfinite(mark.value))
        drawDot(painter, {place(mark.value), y}, Theme::colour(tone), 4.5);
}

TableFigure::TableFigure(std::vector<Column> columns, std::vector<Row> rows)
    : m_columns(std::move(columns)), m_rows(std::move(rows))
{
}

int TableFigure::headerHeight() const
{
    return std::ranges::all_of(m_columns, &QString::isEmpty, &Column::title) ? 0 : 22;
}

std::vector<double> TableFigure::edges(int width) const
{
    std::vector<double> found{0};
    for (const auto& column : m_columns)
        found.push_back(found.back() + column.weight);
    for (const double total = found.back(); double& edge : found)
        edge *= width / total;
    return found;
}

int TableFigure::heightFor(int) const
{
    return std::transform_reduce(m_rows.begin(), m_rows.end(), headerHeight(), std::plus(), heightOf);
}

void TableFigure::paint(QCPPainter& painter, QSize size) const
{
    const std::vector<double> left = edges(size.width());
    const auto cellArea = [&](std::size_t column, double top, double height) {
        return QRectF(left[column] + kCellPadding, top, left[column + 1] - left[column] - 2 * kCellPadding,
                      height);
    };
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        QRectF area = cellArea(column, 0, headerHeight() - 2);
        if (m_columns[column].series >= 0) {
            drawDot(painter, {area.left() + 4, area.center().y()},
                    Theme::seriesColour(m_columns[column].series));
            area.setLeft(area.left() + 13);
        }
        drawLine(painter, area, m_columns[column].title, {Tone::Muted, Theme::kSmallText, true});
    }
    const QRectF wanted = painter.hasClipping() ? painter.clipBoundingRect() : QRectF(QPointF(), size);
    double top = headerHeight();
    for (const auto& row : m_rows) {
        const QRectF area(0, top, size.width(), heightOf(row));
        top = area.bottom();
        if (!area.intersects(wanted))
            continue;
        if (row.cells.empty())
            paintCode(painter, area, row.code);
        else if (area.top() > 0)
            painter.fillRect(QRectF(0, area.top(), size.width(), 1), Theme::tint(Tone::Muted, 36));
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            paintCell(painter, cellArea(column, area.top(), area.height()), row.cells[column],
                      m_columns[column].barStart);
    }
}

std::vector<Figure::Spot> TableFigure::spots(QSize size) const
{
    std::vector<Spot> found;
    double top = headerHeight();
    for (const auto& row : m_rows) {
        if (!row.cells.empty())
            found.push_back({QRectF(0, top, size.width(), heightOf(row)),
                             textOfRow(row, QStringLiteral("  ·  ")), row.chosen, row.isCurrent});
        top += heightOf(row);
    }
    return found;
}

QString TableFigure::text() const
{
    QStringList titles;
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        if (m_rows.empty() || column >= m_rows[0].cells.size() || !m_rows[0].cells[column].interval)
            titles << m_columns[column].title;
    }
    QStringList lines;
    if (headerHeight() > 0)
        lines << titles.join('\t');
    for (const auto& row : m_rows)
        lines << textOfRow(row, QStringLiteral("\t"));
    return lines.join('\n');
}

std::vector<std::shared_ptr<Figure>> TableFigure::pieces(int height) const
{
    std::vector<std::shared_ptr<Figure>> found;
    for (auto next = m_rows.begin(); next != m_rows.end();) {
        const auto first = next;
        int used = headerHeight() + heightOf(*next++);
        for (; next != m_rows.end() && used + heightOf(*next) <= height; ++next)
            used += heightOf(*next);
        found.push_back(std::make_shared<TableFigure>(m_columns, std::vector(first, next)));
    }
    return found;
}

} // namespace trainyard
