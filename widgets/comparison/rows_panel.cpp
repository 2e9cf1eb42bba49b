#include "comparison/rows_panel.h"

#include "comparison/cards/cards.h"
#include "comparison/row_texts.h"

namespace trainyard {
namespace {

constexpr std::int64_t kComparedPageRows = 200;
constexpr QSize kPicture(72, 72);

} // namespace

RowsPanel::RowsPanel(EngineLink& engine)
    : m_call(engine),
      m_explaining(engine),
      m_chip(makeButton({}, [this] { emit filterCleared(); })),
      m_asPictures(makeButton(tr("Pictures"), [this] { presentPage(); })),
      m_previous(
          makeIconButton("previous", tr("Earlier rows"), [this] { turnTo(m_offset - kComparedPageRows); })),
      m_next(makeIconButton("next", tr("Later rows"), [this] { turnTo(m_offset + kComparedPageRows); }))
{
    QList<QWidget*> bar;
    for (const auto& name : {tr("Rows broken"), tr("Rows fixed"), tr("Wrong rows"), tr("All rows")}) {
        QPushButton* button = makeButton(name, [this] { turnTo(0); });
        button->setCheckable(true);
        button->setAccessibleName(name);
        m_show.addButton(button, static_cast<int>(bar.size()));
        bar << button;
    }
    m_show.button(Broken)->setChecked(true);
    m_chip->setAccessibleName(tr("Clear the choice of rows"));
    m_chip->setToolTip(m_chip->accessibleName());
    m_chip->setIcon(Theme::icon("close", Tone::Accent));
    m_asPictures->setCheckable(true);
    m_asPictures->setChecked(true);
    m_status->setAccessibleName(tr("Rows shown"));
    m_pictures->setAccessibleName(tr("Pictures of the rows"));
    m_pictures->setViewMode(QListView::IconMode);
    m_pictures->setResizeMode(QListView::Adjust);
    m_pictures->setMovement(QListView::Static);
    m_pictures->setIconSize(kPicture);
    m_pictures->setGridSize({128, 138});
    m_pictures->setFont(Theme::font(Theme::kSmallText));
    for (QWidget* view : QList<QWidget*>{m_empty, m_table, m_pictures})
        m_stack->addWidget(view);
    bar << m_chip << nullptr << m_status << m_previous << m_next << m_asPictures;
    QSplitter* rows = makeSplitter("why", Qt::Horizontal, {m_stack, m_why}, {660, 550}, 0);
    fillWith(this, makeColumn({makeRow(bar, Theme::kGap, 6),
                               makeSplitter("answers", Qt::Vertical, {rows, m_answers}, {300, 200}, 0)}));
    presentRow({});
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &RowsPanel::presentRow);
}

void RowsPanel::presentRow(const QModelIndex& index)
{
    const api::ComparedRow* row =
        index.isValid() && m_page ? &m_page->rows.at(static_cast<std::size_t>(index.row())) : nullptr;
    const bool hasAnswers = row && m_comparison->task == api::ComparedTask::Language;
    const bool explains = row && !hasAnswers && m_comparison.isAlone() && !m_comparison->images;
    m_answers->setVisible(hasAnswers);
    m_why->setVisible(explains);
    m_explaining.cancel();
    if (m_page && row && hasAnswers)
        m_answers->present(m_comparison, m_page->columns, *row);
    if (!row || !explains)
        return;
    m_why->present({{Cards::explanation(m_comparison, nullptr)}});
    m_explaining.call(api::explainComparedRow, {m_comparison->id, row->row},
                      [this](const Result<api::ComparedExplanations>& answer) {
                          m_why->present({{Cards::explanation(m_comparison, &answer)}});
                      });
}

void RowsPanel::present(const Comparison& comparison, const Filter& filter)
{
    if (comparison.answer == m_comparison.answer && filter == m_filter)
        return;
    const bool isAlone = comparison.isAlone();
    if (filter.text != m_filter.text || !m_comparison.answer || isAlone != m_comparison.isAlone())
        m_show.button(!filter.text.isEmpty() || filter.opensFirst ? All
                      : isAlone                                   ? Wrong
                                                                  : Broken)
            ->setChecked(true);
    for (const Show show : {Broken, Fixed, Wrong})
        m_show.button(show)->setVisible(isAlone == (show == Wrong));
    m_comparison = comparison;
    m_filter = filter;

    const api::ComparedVersion& version = comparison.version(filter.version);
    const bool isUnfiltered = filter == Filter{.version = filter.version};
    for (const auto& [show, name, count] :
         {std::tuple(Broken, tr("Broken"), version.broken), {Fixed, tr("Fixed"), version.fixed}}) {
        m_show.button(show)->setText(isUnfiltered && count ? name + "  " + countText(*count) : name);
        // The baseline has fixed and broken nothing.
        m_show.button(show)->setEnabled(filter.version > 0);
    }
    m_chip->setText(withoutMnemonics(fontMetrics().elidedText(filter.text, Qt::ElideMiddle, 420)));
    m_chip->setVisible(!filter.text.isEmpty());
    m_asPictures->setVisible(comparison->images);
    turnTo(0);
}

void RowsPanel::turnTo(std::int64_t offset)
{
    m_offset = offset;
    m_page.reset();
    presentRow({});
    m_status->setText(tr("Finding the rows…"));
    m_stack->setEnabled(false);
    m_previous->setEnabled(false);
    m_next->setEnabled(false);
    fetch();
}

void RowsPanel::fetch()
{
    constexpr std::array kShown{api::ShownRows::Broken, api::ShownRows::Fixed, api::ShownRows::Wrong,
                                api::ShownRows::All};
    const api::ListComparedRows request{.id = m_comparison->id,
                                        .version = static_cast<std::int64_t>(m_filter.version),
                                        .show = kShown.at(static_cast<std::size_t>(m_show.checkedId())),
                                        .actual = m_filter.actual,
                                        .predicted = m_filter.predicted,
                                        .threshold = m_filter.threshold,
                                        .column = m_filter.column,
                                        .slice = m_filter.slice,
                                        .offset = m_offset,
                                        .limit = kComparedPageRows};
    m_call.call(api::listComparedRows, request, [this](const Result<api::ComparedRows>& page) {
        m_stack->setEnabled(true);
        m_status->clear();
        if (page) {
            m_page = *page;
            presentPage();
            return;
        }
        m_empty->present(page.error().what(), {tr("Try again"), [this] { turnTo(m_offset); }});
        m_stack->setCurrentWidget(m_empty);
    });
}

void RowsPanel::presentPage()
{
    if (!m_page)
        return;
    const api::ComparedRows& page = *m_page;
    const auto total = static_cast<std::int64_t>(page.total);
    const std::int64_t end = m_offset + static_cast<std::int64_t>(page.rows.size());
    m_status->setText(
        total > kComparedPageRows
            ? tr("%1 to %2 of %3 rows").arg(countText(m_offset + 1), countText(end), countText(total))
        : total == 1 ? tr("1 row")
                     : tr("%1 rows").arg(total));
    m_previous->setEnabled(m_offset > 0);
    m_next->setEnabled(end < total);
    if (total == 0) {
        const QString version = m_comparison.reference(m_filter.version);
        m_empty->present(m_show.checkedId() == Broken  ? tr("%1 broke none of these rows.").arg(version)
                         : m_show.checkedId() == Fixed ? tr("%1 fixed none of these rows.").arg(version)
                                                       : tr("There is no such row."));
        m_stack->setCurrentWidget(m_empty);
    } else if (m_comparison->images && m_asPictures->isChecked()) {
        presentPictures(page);
    } else {
        m_table->present(rowTexts(m_comparison, page));
        m_table->scrollToTop();
        m_table->setCurrentIndex({});
        if (m_comparison->task == api::ComparedTask::Language || m_filter.opensFirst)
            m_table->setCurrentIndex(m_table->model()->index(0, 0));
        m_stack->setCurrentWidget(m_table);
    }
}

void RowsPanel::presentPictures(const api::ComparedRows& page)
{
    const TextRows texts = rowTexts(m_comparison, page);
    m_pictures->clear();
    for (std::size_t index = 0; const auto& row : page.rows) {
        QStringList facts;
        for (qsizetype column = 0; column < texts.titles.size(); ++column)
            facts << texts.titles[column] + ": " + texts.rows[index][column];
        const auto& predictions = row.predictions;
        const auto answer = [&](std::size_t version) {
            return (predictions.at(version) == row.actual ? "✓ " : "✗ ") + textOf(predictions.at(version));
        };
        const QString caption =
            m_comparison.isAlone()
                ? tr("is %1\nsays %2").arg(textOf(row.actual), answer(0))
                : tr("is %1\nwas %2\nnow %3")
                      .arg(textOf(row.actual), answer(0),
                           answer(m_filter.version > 0 ? m_filter.version : m_comparison.candidate));
        const QImage picture =
            QImage::fromData(QByteArray::fromBase64(qs(row.image.value_or("")).toLatin1()));
        auto* item = new QListWidgetItem(
            QPixmap::fromImage(picture.scaled(kPicture * devicePixelRatio(), Qt::KeepAspectRatio)), caption,
            m_pictures);
        item->setToolTip(plainTip(facts.join('\n')));
        ++index;
    }
    m_stack->setCurrentWidget(m_pictures);
}

} // namespace trainyard
