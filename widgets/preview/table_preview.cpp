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

    Json columns; // as /rows gives them at first, and then as /columns does

protected:
    void paintSection(QPainter* painter, const QRect& area, int index) const override
    {
        painter->fillRect(area, Theme::colours().border);
        painter->fillRect(area.adjusted(0, 0, -1, -1), Theme::colours().panel);
        if (index >= std::ssize(columns))
            return;
        const Json& column = columns.at(static_cast<std::size_t>(index));
        const QRect line(area.left() + 6, area.top() + 3, area.width() - 12, 16);
        const auto write = [&](const QRect& place, const QString& text, Tone tone, bool bold) {
            painter->setFont(Theme::font(Theme::kSmallText + (bold ? 1 : 0), bold));
            painter->setPen(Theme::colour(tone));
            painter->drawText(place, Qt::AlignVCenter,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, place.width()));
        };
        write(line, textOf(column.at("name")), Tone::Text, true);
        write(line.translated(0, 15), summaryOf(column),
              member(column, "missing") > 0 ? Tone::Warning : Tone::Muted, false);

        const auto counts = column.value("counts", std::vector<double>());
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
        const int index = request ? logicalIndexAt(request->pos()) : -1;
        if (index < 0 || index >= std::ssize(columns))
            return QHeaderView::viewportEvent(event);
        const Json& column = columns.at(static_cast<std::size_t>(index));
        QStringList lines{textOf(column.at("name")), summaryOf(column)};
        if (column.contains("min"))
            lines
                << TablePreview::tr("from %1 to %2").arg(textOf(column.at("min")), textOf(column.at("max")));
        for (std::size_t i = 0; i < member(column, "labels").size(); ++i)
            lines << QStringLiteral("%1: %2").arg(textOf(column["labels"][i]), textOf(column["counts"][i]));
        QToolTip::showText(request->globalPos(), plainTip(lines.join('\n')), this);
        return true;
    }

private:
    static QString summaryOf(const Json& column)
    {
        const QString type = textOf(column.at("type"));
        return column.contains("missing")
                   ? TablePreview::tr("%1 · %2 missing").arg(type, textOf(column.at("missing")))
                   : type;
    }
};

TablePreview::TablePreview(EngineLink& engine)
    : m_engine(engine),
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
    m_header->columns = nullptr;
    m_table->setRowCount(0);
    m_table->setColumnCount(0);
    m_summary->setText(title);
    goTo(0);
    m_engine.call(this, {.path = {"artifacts", digest, "columns"}},
                  [this, digest](const Result<Json>& columns) {
                      if (columns && digest == m_digest) {
                          m_header->columns = *columns;
                          m_header->viewport()->update();
                      }
                  });
}

void TablePreview::goTo(std::int64_t row)
{
    m_offset = std::max<std::int64_t>(0, std::min(row, m_total - 1));
    m_pages.request();
}

void TablePreview::fetchPage()
{
    const ApiCall call{
        .path = {"artifacts", m_digest, "rows"},
        .query = {{"offset", toText(m_offset)}, {"limit", toText(pageRows(m_table->columnCount()))}}};
    m_engine.call(this, call, [this](const Result<Json>& page) {
        if (!m_pages.finished())
            return;
        if (page)
            presentPage(*page);
        else
            m_summary->setText(page.error().what());
    });
}

void TablePreview::presentPage(const Json& page)
{
    const Json& columns = page.at("columns");
    if (m_header->columns.is_null())
        m_header->columns = columns;
    m_total = page.at("total");
    m_table->setColumnCount(static_cast<int>(columns.size()));
    m_table->setRowCount(
        static_cast<int>(std::min(std::ssize(page.at("rows")), pageRows(m_table->columnCount()))));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        m_table->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(m_offset + row + 1)));
        for (int column = 0; column < m_table->columnCount(); ++column) {
            const Json& value =
                page.at("rows").at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column));
            auto* cell = new QTableWidgetItem(value.is_null() ? tr("missing") : textOf(value));
            if (value.is_null())
                cell->setFlags(Qt::NoItemFlags);
            if (const Json& type = columns.at(static_cast<std::size_t>(column)).at("type");
                type == "number" || type == "integer")
                cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            m_table->setItem(row, column, cell);
        }
    }
    m_table->scrollToTop();
    m_summary->setText(
        tr("%1: %2 rows, %3 columns")
            .arg(m_title, QLocale().toString(qlonglong{m_total}), QString::number(columns.size())));
    m_firstRow->setText(QString::number(m_offset + 1));
    m_previous->setEnabled(m_offset > 0);
    m_next->setEnabled(m_offset + m_table->rowCount() < m_total);
}

} // namespace trainyard
