#include "preview/table_preview.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace trainyard {
namespace {

// Fewer for a wide table, so that a page stays quick to fill.
std::int64_t pageRows(int columns)
{
    return std::clamp(20'000 / std::max(columns, 1), 5, 100);
}

} // namespace

class ColumnHeader : public QHeaderView {
public:
    ColumnHeader() : QHeaderView(Qt::Horizontal)
    {
        setFixedHeight(62);
        setDefaultSectionSize(138);
    }

    // The first page brings the names and types. The histograms take longer.
    std::vector<api::PreviewColumn> columns;
    std::vector<api::PreviewHistogram> histograms;

protected:
    void paintSection(QPainter* painter, const QRect& area, int index) const override
    {
        painter->fillRect(area, Theme::colours().border);
        painter->fillRect(area.adjusted(0, 0, -1, -1), Theme::colours().panel);
        const auto column = columnAt(index);
        if (!column)
            return;
        const QRect line(area.left() + 6, area.top() + 3, area.width() - 12, 16);
        const auto write = [&](const QRect& place, const QString& text, Tone tone, bool bold) {
            painter->setFont(Theme::font(Theme::kSmallText + (bold ? 1 : 0), bold));
            painter->setPen(Theme::colour(tone));
            painter->drawText(place, Qt::AlignVCenter,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, place.width()));
        };
        write(line, qs(column->name), Tone::Text, true);
        write(line.translated(0, 15), summaryOf(*column), column->missing > 0 ? Tone::Warning : Tone::Muted,
              false);

        const std::vector<double> counts(column->counts.begin(), column->counts.end());
        const double pitch = line.width() / std::max<double>(static_cast<double>(counts.size()), 4);
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            const double height =
                counts[bin] > 0 ? std::max(1.0, 20 * counts[bin] / std::ranges::max(counts)) : 0;
            painter->fillRect(QRectF(line.left() + pitch * static_cast<double>(bin),
                                     area.bottom() - 4 - height, pitch - 1, height),
                              Theme::seriesColour(0));
        }
    }

    bool viewportEvent(QEvent* event) override
    {
        const auto* request = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
        const auto column = request ? columnAt(logicalIndexAt(request->pos())) : std::nullopt;
        if (!column)
            return QHeaderView::viewportEvent(event);
        QStringList lines{qs(column->name), summaryOf(*column)};
        if (column->min && column->max)
            lines << TablePreview::tr("from %1 to %2").arg(qs(*column->min), qs(*column->max));
        for (std::size_t i = 0; column->labels && i < column->labels->size(); ++i)
            lines << QStringLiteral("%1: %2").arg(qs(column->labels->at(i)),
                                                  QString::number(column->counts.at(i)));
        QToolTip::showText(request->globalPos(), plainTip(lines.join('\n')), this);
        return true;
    }

private:
    std::optional<api::PreviewHistogram> columnAt(int index) const
    {
        const auto place = static_cast<std::size_t>(index);
        if (place < histograms.size())
            return histograms[place];
        if (place < columns.size())
            return api::PreviewHistogram{columns[place].name, columns[place].type};
        return std::nullopt;
    }

    QString summaryOf(const api::PreviewHistogram& column) const
    {
        return histograms.empty() ? qs(column.type)
                                  : TablePreview::tr("%1 · %2 missing")
                                        .arg(qs(column.type), QString::number(column.missing));
    }
};

TablePreview::TablePreview(EngineLink& engine)
    : m_page(engine),
      m_histograms(engine),
      m_previous(makeIconButton("previous", tr("Previous page"),
                                [this] { goTo(m_offset - pageRows(m_table->columnCount())); })),
      m_next(makeIconButton("next", tr("Next page"), [this] { goTo(m_offset + m_table->rowCount()); })),
      m_header(new ColumnHeader)
{
    m_table->setHorizontalHeader(m_header);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->setAccessibleName(tr("Rows"));
    m_table->verticalHeader()->setMinimumSectionSize(22);
    m_table->verticalHeader()->setDefaultSectionSize(22);
    m_summary->setMinimumWidth(1);
    m_firstRow->setFixedWidth(90);
    m_firstRow->setAccessibleName(tr("From row"));
    connect(m_firstRow, &QLineEdit::returnPressed, this,
            [this] { goTo(m_firstRow->text().toLongLong() - 1); });
    QWidget* heading = makeRow(
        {m_summary, nullptr, makeLabel(tr("From row"), "muted"), m_firstRow, m_previous, m_next}, 3, 4);
    m_summary->setIndent(Theme::kGap);
    fillWith(this, makeColumn({heading, m_table}));
}

void TablePreview::present(const QString& title, const std::string& digest)
{
    m_title = title;
    m_digest = digest;
    m_header->columns.clear();
    m_header->histograms.clear();
    m_table->setRowCount(0);
    m_table->setColumnCount(0);
    m_summary->setText(title);
    goTo(0);
    m_histograms.call(api::previewColumns, {digest},
                      [this](const Result<std::vector<api::PreviewHistogram>>& histograms) {
                          if (histograms) {
                              m_header->histograms = *histograms;
                              m_header->viewport()->update();
                          }
                      });
}

void TablePreview::goTo(std::int64_t row)
{
    m_offset = std::max<std::int64_t>(0, std::min(row, m_total - 1));
    m_page.call(api::previewRows,
                {.digest = m_digest, .offset = m_offset, .limit = pageRows(m_table->columnCount())},
                [this](const Result<api::PreviewPage>& page) {
                    if (page)
                        presentPage(*page);
                    else
                        m_summary->setText(page.error().what());
                });
}

void TablePreview::presentPage(const api::PreviewPage& page)
{
    m_header->columns = page.columns;
    m_total = page.total;
    m_table->setColumnCount(static_cast<int>(page.columns.size()));
    m_table->setRowCount(static_cast<int>(std::min(std::ssize(page.rows), pageRows(m_table->columnCount()))));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        m_table->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(m_offset + row + 1)));
        for (int column = 0; column < m_table->columnCount(); ++column) {
            const auto& value =
                page.rows.at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column));
            auto* cell = new QTableWidgetItem(value ? qs(*value) : tr("missing"));
            if (!value)
                cell->setFlags(Qt::NoItemFlags);
            if (const std::string& type = page.columns.at(static_cast<std::size_t>(column)).type;
                type == "number" || type == "integer")
                cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            m_table->setItem(row, column, cell);
        }
    }
    m_table->scrollToTop();
    m_summary->setText(
        tr("%1: %2 rows, %3 columns")
            .arg(m_title, QLocale().toString(qlonglong{m_total}), QString::number(page.columns.size())));
    m_firstRow->setText(QString::number(m_offset + 1));
    m_previous->setEnabled(m_offset > 0);
    m_next->setEnabled(m_offset + m_table->rowCount() < m_total);
}

} // namespace trainyard
