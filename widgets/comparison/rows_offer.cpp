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
    notice->setMinimumWidth(560);
    fillWith(this,
             makeColumn({nullptr, makeRow({nullptr, notice, nullptr}), nullptr, nullptr}, Theme::kMargin));
}

void RowsOffer::present(const Comparison& comparison)
{
    while (const std::unique_ptr<QLayoutItem> old{m_choices->layout()->takeAt(0)}) {
        old->widget()->hide();
        old->widget()->deleteLater();
    }
    const auto offer = [this](const QString& text, const std::function<void()>& chosen) {
        m_choices->layout()->addWidget(makeButton(withoutMnemonics(text), chosen,
                                                  m_choices->layout()->count() == 0 ? "accent" : nullptr));
    };
    const bool sameRows = comparison["same_rows"] == true;
    m_title->setText(sameRows ? tr("No row is left to compare on")
                              : tr("These versions have not seen the same test"));
    m_text->setText(sameRows ? qs(join(comparison["notes"], " "))
                             : textOf(comparison["summary"]) + ' ' +
                                   tr("Rows that a version trained on will be left out."));
    for (const auto& choice : comparison["choices"]) {
        QString rows = textOf(choice.at("label"));
        rows.replace(0, 1, rows.left(1).toLower());
        offer(tr("Score them on %1").arg(rows),
              [this, on = plainText(choice.at("on"))] { emit optionChosen("on", on); });
    }
    offer(tr("Score them on a file…"), [this] { emit fileWanted(); });
    if (sameRows)
        offer(tr("Keep the rows that a version trained on"),
              [this] { emit optionChosen("trained", "keep"); });
}

} // namespace trainyard
