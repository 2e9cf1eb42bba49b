#include "comparison/rows_offer.h"

namespace trainyard {

RowsOffer::RowsOffer()
{
    auto* sign = new QToolButton;
    sign->setIcon(Theme::icon("problem", Tone::Warning));
    sign->setIconSize({36, 36});
    sign->setFocusPolicy(Qt::NoFocus);
    sign->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    m_text->setAccessibleName(tr("Why there is no verdict"));
    QWidget* notice = makeColumn({makeRow({nullptr, sign, nullptr}), m_title, m_text,
                                  makeRow({nullptr, m_choices, nullptr}, Theme::kGap)},
                                 0, Theme::kGap);
    notice->setMinimumWidth(480);
    fillWith(this,
             makeColumn({nullptr, makeRow({nullptr, notice, nullptr}), nullptr, nullptr}, Theme::kMargin));
}

void RowsOffer::presentDifferentRows(const api::DifferentRows& different)
{
    clearOffers();
    if (different.versions.size() == 1) {
        m_title->setText(tr("This version has no test rows"));
        m_text->setText(tr("Choose a table of rows with their labels, and it is scored on those."));
        offer(tr("Score it on a file…"), [this] { emit fileWanted(); });
        return;
    }
    m_title->setText(tr("These versions have not seen the same test"));
    m_text->setText(qs(different.summary) + ' ' + tr("Rows that a version trained on will be left out."));
    for (const auto& choice : different.choices) {
        QString rows = qs(choice.label);
        rows.replace(0, 1, rows.left(1).toLower());
        offer(tr("Score them on %1").arg(rows), [this, on = choice.on] { emit rowsChosen(on); });
    }
    offerFile();
}

void RowsOffer::presentNoRows(const Strings& notes)
{
    clearOffers();
    m_title->setText(tr("No row is left to compare on"));
    m_text->setText(qs(join(notes, " ")));
    offerFile();
    offer(tr("Keep the rows that a version trained on"), [this] { emit trainedRowsWanted(); });
}

void RowsOffer::clearOffers()
{
    while (const std::unique_ptr<QLayoutItem> old{m_choices->layout()->takeAt(0)}) {
        old->widget()->hide();
        old->widget()->deleteLater();
    }
}

void RowsOffer::offer(const QString& text, const std::function<void()>& chosen)
{
    QLayout* layout = m_choices->layout();
    layout->addWidget(makeButton(withoutMnemonics(text), chosen, layout->count() == 0 ? "accent" : nullptr));
}

void RowsOffer::offerFile()
{
    offer(tr("Score them on a file…"), [this] { emit fileWanted(); });
}

} // namespace trainyard
