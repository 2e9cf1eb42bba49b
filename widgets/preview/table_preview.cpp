#include "preview/table_preview.h"

#include "preview/histogram_painting.h"
#include "preview/profile_list.h"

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

        paintHistogram(*painter, QRectF(line.left(), area.bottom() - 24, line.width(), 20), *column);
    }

    bool viewportEvent(QEvent* event) override
    {
        const auto* request = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
        const auto column = request ? columnAt(logicalIndexAt(request->pos())) : std::nullopt;
        if (!column)
            return QHeaderView::viewportEvent(event);
        const QStringList lines{qs(column->name), summaryOf(*column), histogramText(*column)};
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
      m_header(new ColumnHeader),
      m_profile(new ProfileList)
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
    m_paging = makeRow({makeLabel(tr("From row"), "muted"), m_firstRow, m_previous, m_next}, 0, 4);
    auto* profile = makeButton(tr("Profile"), [] {});
    profile->setCheckable(true);
    connect(profile, &QPushButton::toggled, this, [this](bool on) {
        m_table->setVisible(!on);
        m_profile->setVisible(on);
    });
    QWidget* heading = makeRow({m_summary, nullptr, m_paging, profile}, 3, 4);
    m_warnings->setContentsMargins(Theme::kGap + 3, 0, Theme::kGap, 4);
    m_summary->setIndent(Theme::kGap);
    fillWith(this, makeColumn({heading, m_warnings, m_table, m_profile}));
    m_profile->hide();
}

void TablePreview::present(const QString& title, const std::string& digest, const std::string& target)
{
    m_title = title;
    m_digest = digest;
    m_header->columns.clear();
    m_header->histograms.clear();
    m_table->setRowCount(0);
    m_table->setColumnCount(0);
    m_profile->clear();
    m_summary->setText(title);
    m_warnings->hide();
    m_paging->show();
    m_target = target;
    m_histograms.cancel();
    goTo(0);
}

void TablePreview::presentSample(const QString& title, const api::StepPreview& sample,
                                 const std::string& target)
{
    m_page.cancel();
    m_histograms.cancel();
    m_title =
        sample.sampled ? tr("Preview of %1, from the first rows").arg(title) : tr("Preview of %1").arg(title);
    m_offset = 0;
    m_paging->hide();
    m_warnings->setText(qs(join(sample.warnings, "\n")).remove('`'));
    m_warnings->setVisible(!sample.warnings.empty());
    presentPage(sample.page.value_or(api::PreviewPage()));
    presentProfile(sample.profile.value_or(std::vector<api::PreviewHistogram>()), target);
}

void TablePreview::presentProfile(const std::vector<api::PreviewHistogram>& columns,
                                  const std::string& target)
{
    m_header->histograms = columns;
    m_header->viewport()->update();
    m_profile->present(columns, m_total, target);
}

void TablePreview::goTo(std::int64_t row)
{
    m_offset = std::max<std::int64_t>(0, std::min(row, m_total - 1));
    m_page.call(api::previewRows,
                {.digest = m_digest, .offset = m_offset, .limit = pageRows(m_table->columnCount())},
                [this](const Result<api::PreviewPage>& page) {
                    if (!page) {
                        m_summary->setText(page.error().what());
                        return;
                    }
                    presentPage(*page);
                    if (m_header->histograms.empty() && !m_histograms.isPending())
                        fetchProfile();
                });
}

void TablePreview::fetchProfile()
{
    m_histograms.call(api::previewColumns, {.digest = m_digest, .target = m_target},
                      [this](const Result<std::vector<api::PreviewHistogram>>& histograms) {
                          if (histograms)
                              presentProfile(*histograms, m_target);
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
