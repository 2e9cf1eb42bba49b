#include "comparison/mistakes_page.h"

#include "comparison/figures/card_view.h"
#include "comparison/rows_panel.h"
#include "comparison/stored_threshold.h"

#include <QSlider>

namespace trainyard {

MistakesPage::MistakesPage(EngineLink& engine)
    : m_board(new CardBoard),
      m_rows(new RowsPanel(engine)),
      m_slider(new QSlider(Qt::Horizontal)),
      m_value(makeLabel()),
      m_reset(makeButton(tr("Reset"), [this] { m_slider->setValue(usualThreshold()); })),
      m_bar(makeRow({makeLabel(tr("Threshold"), "muted"), m_slider, m_value, m_reset, nullptr,
                     makeLabel(tr("Choose a cell to see its rows."), "muted")},
                    Theme::kGap)),
      m_stored(new StoredThreshold(engine))
{
    m_slider->setAccessibleName(tr("Threshold"));
    m_slider->setMaximumWidth(320);
    static_cast<QBoxLayout*>(m_bar->layout())->setStretchFactor(m_slider, 4);
    m_slider->setRange(0, 0);
    m_value->setMinimumWidth(32);
    connect(m_slider, &QSlider::valueChanged, this, &MistakesPage::refresh);
    connect(m_slider, &QSlider::sliderReleased, this, &MistakesPage::presentRows);
    connect(m_rows, &RowsPanel::filterCleared, this, [this] {
        m_cell.reset();
        refresh();
    });
    connect(m_stored, &StoredThreshold::loaded, this, [this](const api::DecisionThreshold& stored) {
        if (stored.positive == comparison()->positive)
            m_slider->setValue(static_cast<int>(std::lround(stored.value * m_slider->maximum())));
    });
    fillWith(this, makeColumn({m_bar, m_stored,
                               makeSplitter("mistakes", Qt::Vertical, {m_board, m_rows}, {210, 400}, 1)}));
}

std::vector<double> MistakesPage::thresholds() const
{
    const auto& counts = comparison().version(0).thresholds;
    return counts && comparison().version(comparison().candidate).thresholds ? counts->threshold
                                                                             : std::vector<double>();
}

int MistakesPage::usualThreshold() const
{
    return static_cast<int>(thresholds().size() / 2);
}

void MistakesPage::reset()
{
    m_cell.reset();
    const QSignalBlocker quiet(m_slider);
    if (const int last = static_cast<int>(thresholds().size()) - 1;
        last != m_slider->maximum() || comparison().isAlone()) {
        m_slider->setRange(0, last);
        m_slider->setValue(usualThreshold());
    }
    m_bar->setVisible(!thresholds().empty());
    const bool canStore =
        comparison().isAlone() && !thresholds().empty() && comparison().version(0).identity.runnable;
    m_stored->setVisible(canStore);
    if (canStore)
        m_stored->load(comparison().version(0).identity.reference);
}

void MistakesPage::refresh()
{
    Cards::ConfusionOptions options{.current = m_cell, .chosen = [this](const Cards::ConfusionCell& cell) {
                                        m_cell = cell;
                                        refresh();
                                    }};
    const auto place = static_cast<std::size_t>(m_slider->value());
    const bool isMoved = !thresholds().empty() && m_slider->value() != usualThreshold();
    if (isMoved)
        options.threshold = place;
    CardRow cards = Cards::confusion(comparison(), options);
    if (!thresholds().empty()) {
        cards.push_back(Cards::atThreshold(comparison(), place));
        m_value->setText(QString::number(thresholds().at(place), 'f', 2));
        m_stored->offer({comparison()->positive.value_or(""), thresholds().at(place)});
    }
    m_reset->setEnabled(isMoved);
    m_board->present({cards});
    m_board->setVisible(!cards.empty());
    m_board->setMinimumHeight(cards.empty() ? 0 : std::min(cards.front().heightFor(360) + 2 * kCardGap, 420));
    if (!m_slider->isSliderDown())
        presentRows();
}

void MistakesPage::presentRows()
{
    RowsPanel::Filter filter{.version = comparison().candidate};
    if (m_reset->isEnabled())
        filter.threshold = thresholds().at(static_cast<std::size_t>(m_slider->value()));
    if (m_cell) {
        filter.actual = comparison()->classes.at(m_cell->cell.first);
        filter.predicted = comparison()->classes.at(m_cell->cell.second);

        filter.version = m_cell->version;
        filter.text =
            tr("is %1, and %2 says %3")
                .arg(qs(filter.actual), comparison().reference(filter.version), qs(filter.predicted));
    }
    m_rows->present(comparison(), filter);
}

} // namespace trainyard
