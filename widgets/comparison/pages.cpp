#include "comparison/pages.h"

#include "comparison/cards/cards.h"
#include "comparison/figures/card_view.h"
#include "comparison/rows_panel.h"

namespace trainyard {

void ComparisonPage::present(const Comparison& comparison)
{
    const bool isOther =
        comparison.answer != m_comparison.answer || comparison.candidate != m_comparison.candidate;
    m_comparison = comparison;
    if (isOther)
        reset();
    refresh();
}

OverviewPage::OverviewPage() : m_board(new CardBoard)
{
    fillWith(this, m_board);
}

void OverviewPage::refresh()
{
    constexpr std::size_t kMostFeatures = 10;
    const Card slices = Cards::slices(
        comparison(), {.most = 5, .brief = true, .chosen = [this](const api::ComparedSlice& slice) {
                           emit sliceWanted(slice);
                       }});
    CardRows rows =
        Cards::verdicts(comparison(), [this](std::size_t version) { emit candidateChosen(version); });
    append(rows, Cards::notes(comparison()));
    if (comparison().isAlone()) {
        rows.push_back({Cards::metrics(comparison()).front().front(), slices});
        if (comparison()->task != api::ComparedTask::Language && !comparison()->images)
            rows.push_back({Cards::importance(comparison(), kMostFeatures)});
    } else {
        rows.push_back({slices, Cards::mainChanges(comparison(), {.chosen = [this](const std::string& step) {
                                                       emit stepWanted(step);
                                                   }})});
        append(rows, Cards::metrics(comparison()));
    }
    m_board->present(rows);
}

CurvesPage::CurvesPage()
    : m_board(new CardBoard),
      m_class(new ComboBox),
      m_bar(makeRow(
          {makeLabel(tr("Class"), "muted"), m_class, makeLabel(tr("against all others"), "muted"), nullptr},
          Theme::kGap))
{
    m_class->setAccessibleName(tr("Class"));
    m_class->setMinimumContentsLength(16);
    connect(m_class, &QComboBox::activated, this, &CurvesPage::refresh);
    fillWith(this, makeColumn({m_bar, m_board}));
}

void CurvesPage::reset()
{
    const QString chosen = m_class->currentText();
    const QStringList classes = comparison().classes();
    const bool isChoice = comparison()->task == api::ComparedTask::Multiclass;
    m_class->clear();
    m_class->addItems(isChoice ? classes : classes.mid(1));
    m_class->setCurrentText(chosen);
    m_bar->setVisible(isChoice);
}

void CurvesPage::refresh()
{
    CardRows rows = Cards::curves(comparison(), m_class->currentText().toStdString());
    append(rows, Cards::training(comparison()));
    m_board->present(rows);
}

SlicesPage::SlicesPage(EngineLink& engine)
    : m_board(new CardBoard), m_column(new ComboBox), m_rows(new RowsPanel(engine))
{
    m_column->setAccessibleName(tr("Slice by"));
    m_column->setMinimumContentsLength(24);
    connect(m_column, &QComboBox::activated, this, [this] { choose(std::nullopt); });
    connect(m_rows, &RowsPanel::filterCleared, this, [this] { choose(std::nullopt); });
    QWidget* bar = makeRow({makeLabel(tr("Slice by"), "muted"), m_column, nullptr,
                            makeLabel(tr("Choose a slice to see its rows."), "muted")},
                           Theme::kGap);
    fillWith(this, makeColumn({bar, makeSplitter("slices", Qt::Vertical, {m_board, m_rows}, {380, 260}, 0)}));
}

void SlicesPage::choose(const std::optional<api::ComparedSlice>& slice)
{
    if (slice && m_column->currentText() != qs(slice->column))
        m_column->setCurrentIndex(0);
    m_slice = slice;
    refresh();
}

void SlicesPage::reset()
{
    const QString chosen = m_column->currentText();
    m_column->clear();
    m_column->addItem(tr("All columns"));
    for (const auto& column : comparison()->columns)
        m_column->addItem(qs(column), qs(column));
    m_column->setCurrentText(chosen);
    m_slice.reset();
}

void SlicesPage::refresh()
{
    m_board->present({{Cards::slices(
        comparison(), {.column = m_column->currentData().toString().toStdString(),
                       .current = m_slice,
                       .chosen = [this](const api::ComparedSlice& slice) { choose(slice); }})}});
    m_rows->setVisible(m_slice.has_value());
    if (m_slice)
        m_rows->present(comparison(), {.text = qs(m_slice->column) + ": " + qs(m_slice->label),
                                       .version = comparison().candidate,
                                       .column = m_slice->column,
                                       .slice = m_slice->index});
}

WhyPage::WhyPage(EngineLink& engine) : m_rows(new RowsPanel(engine))
{
    fillWith(this, m_rows);
}

void WhyPage::refresh()
{
    m_rows->present(comparison(), {.version = 0, .opensFirst = true});
}

CostPage::CostPage() : m_board(new CardBoard)
{
    fillWith(this, m_board);
}

void CostPage::refresh()
{
    constexpr std::size_t kMostFeatures = 200;
    const Card cost = Cards::cost(comparison());
    // The shuffling would disturb the timing, so it waits.
    const bool isTimed = comparison().latency() != nullptr;
    m_board->present(isTimed ? CardRows{{cost}, {Cards::importance(comparison(), kMostFeatures)}}
                             : CardRows{{cost}});
}

ChangesPage::ChangesPage() : m_board(new CardBoard)
{
    fillWith(this, m_board);
}

void ChangesPage::choose(const std::string& step)
{
    m_step = step;
    refresh();
}

void ChangesPage::refresh()
{
    const Cards::ChangeOptions options{
        m_step, [this](const std::string& step) { choose(step == m_step ? "" : step); }};
    m_board->present({{Cards::overlay(comparison(), options)}, {Cards::changes(comparison(), options)}});
}

} // namespace trainyard
