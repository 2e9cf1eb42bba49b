#include "comparison/promote_dialog.h"

#include "comparison/cards/cards.h"
#include "comparison/figures/card_view.h"
#include "pipeline/names.h"

#include <QLineEdit>

namespace trainyard {

PromoteDialog::PromoteDialog(EngineLink& engine, Comparison comparison, QWidget* parent)
    : QDialog(parent),
      m_engine(engine),
      m_comparison(std::move(comparison)),
      m_alias(new QLineEdit(QStringLiteral("champion"))),
      m_note(new QLineEdit),
      m_confirm(makeButton(
          candidate().at("verdict") == "better" ? tr("Promote") : tr("Promote anyway"),
          [this] { moveAlias(); }, "accent"))
{
    constexpr int kWidth = 560;
    setWindowTitle(tr("Promote %1").arg(m_comparison.reference(m_comparison.candidate)));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(kWidth);
    auto* verdict = new CardView;
    verdict->present(Cards::verdict(m_comparison, m_comparison.candidate, {}));
    verdict->setFocusPolicy(Qt::NoFocus);
    verdict->setMinimumHeight(verdict->heightForWidth(kWidth - 2 * Theme::kMargin));
    m_alias->setAccessibleName(tr("Alias to move"));
    m_note->setAccessibleName(tr("Note for the history"));
    m_note->setPlaceholderText(tr("Optional"));
    m_holderText->setAccessibleName(tr("Where the alias is"));
    m_confirm->setAccessibleName(tr("Move the alias"));
    fillWith(
        this,
        makeColumn({makeLabel(windowTitle(), "title"), verdict, makeLabel(tr("Alias")), m_alias, m_holderText,
                    makeLabel(tr("Note")), m_note,
                    makeParagraph(tr("The history keeps the note and this verdict with the move."), "help"),
                    m_error, makeRow({nullptr, makeButton(tr("Cancel"), [this] { reject(); }), m_confirm})},
                   Theme::kMargin, Theme::kGap));
    m_confirm->setDefault(true);
    m_alias->setFocus();
    connect(m_alias, &QLineEdit::textChanged, this, [this] { m_lookup.request(); });
    m_lookup.request();
}

Json PromoteDialog::evidence() const
{
    const Json& score = member(candidate().at("metrics"), m_comparison.metric().toStdString());
    Json found = {{"verdict", candidate().at("verdict")},
                  {"summary", candidate().at("summary")},
                  {"baseline", m_comparison.version(0).at("reference")},
                  {"candidate", candidate().at("reference")},
                  {"delta", member(score, "delta")},
                  {"interval", member(score, "delta_interval")}};
    for (const auto* field : {"metric", "level", "rows", "left_out", "table", "group", "notes"})
        found[field] = m_comparison[field];
    return found;
}

void PromoteDialog::findHolder()
{
    const QString alias = m_alias->text().trimmed();
    const auto fault = aliasFault(alias.toStdString());
    m_confirm->setEnabled(false);
    m_error->setText(fault && !alias.isEmpty() ? qs(*fault) : QString());
    if (fault) {
        m_holderText->clear();
        m_lookup.finished();
        return;
    }
    const std::string reference = phrase("%1@%2", plainText(candidate().at("name")), alias.toStdString());
    m_engine.call(this, {.path = {"models", reference}}, [this, alias](const Result<Json>& holder) {
        if (!m_lookup.finished())
            return;
        if (holder || holder.error().code() == ErrorCode::NotFound)
            presentHolder(alias, holder ? holder->at("version").get<std::int64_t>() : 0);
        else
            m_error->setText(holder.error().what());
    });
}

void PromoteDialog::presentHolder(const QString& alias, std::int64_t holder)
{
    m_holder = holder;
    const QString reference = qs(phrase("%1@%2", plainText(candidate().at("name")), holder));
    const bool isThere = candidate().at("version") == holder;
    m_holderText->setText(holder == 0 ? tr("No version is %1 yet.").arg(alias)
                          : isThere   ? tr("%1 is %2 already.").arg(reference, alias)
                                      : tr("It moves from %1.").arg(reference));
    if (holder != 0 && !isThere && reference != m_comparison.reference(0))
        m_error->setText(tr("This verdict is against %1. It does not say whether %2 is beaten.")
                             .arg(m_comparison.reference(0), reference));
    m_confirm->setEnabled(!isThere);
}

void PromoteDialog::moveAlias()
{
    const QString alias = m_alias->text().trimmed();
    const QString reference = m_comparison.reference(m_comparison.candidate);
    const Json body = {{"evidence", evidence()},
                       {"note", m_note->text().trimmed().toStdString()},
                       {"from", m_holder == 0 ? Json() : Json(m_holder)}};
    m_confirm->setEnabled(false);
    m_engine.call(
        this, {"PUT", {"models", reference.toStdString(), "aliases", alias.toStdString()}, {}, body},
        [=, this](const Result<Json>& moved) {
            if (moved) {
                emit promoted(tr("%1@%2 is now %3. The history has the verdict, and can roll the move back.")
                                  .arg(textOf(candidate().at("name")), alias, reference));
                accept();
                return;
            }
            m_lookup.request();
            m_error->setText(moved.error().what());
        });
}

} // namespace trainyard
