#include "comparison/promote_dialog.h"

#include "comparison/cards/cards.h"
#include "comparison/figures/card_view.h"
#include "contract/models.h"
#include "pipeline/names.h"

#include <QLineEdit>

namespace trainyard {

// What the model's history keeps of the comparison behind a promotion.
struct PromotionEvidence {
    std::optional<api::Verdict> verdict;
    std::string summary;
    std::string baseline;
    std::string candidate;
    std::optional<api::Number> delta;
    std::optional<api::ScoreInterval> interval;
    std::string metric;
    double level = 0;
    std::size_t rows = 0;
    std::size_t leftOut = 0;
    std::string table;
    Strings group;
    Strings notes;
};

namespace {

PromotionEvidence evidenceFrom(const Comparison& comparison)
{
    const api::ComparedVersion& candidate = comparison.version(comparison.candidate);
    const api::ComparedScore& score = comparison.score(comparison.candidate, comparison->metric);
    return {.verdict = candidate.verdict,
            .summary = candidate.summary,
            .baseline = comparison.version(0).identity.reference,
            .candidate = candidate.identity.reference,
            .delta = score.delta,
            .interval = score.deltaInterval,
            .metric = comparison->metric,
            .level = comparison->level,
            .rows = comparison->rows,
            .leftOut = comparison->leftOut,
            .table = comparison->table,
            .group = comparison->group,
            .notes = comparison->notes};
}

} // namespace

PromoteDialog::PromoteDialog(EngineLink& engine, Comparison comparison, QWidget* parent)
    : QDialog(parent),
      m_engine(engine),
      m_comparison(std::move(comparison)),
      m_alias(new QLineEdit(QStringLiteral("champion"))),
      m_note(new QLineEdit),
      m_confirm(makeButton(
          candidate().verdict == api::Verdict::Better ? tr("Promote") : tr("Promote anyway"),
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
    connect(m_alias, &QLineEdit::textChanged, this, &PromoteDialog::findHolder);
    findHolder();
}

void PromoteDialog::findHolder()
{
    const QString alias = m_alias->text().trimmed();
    const auto fault = aliasFault(alias.toStdString());
    m_confirm->setEnabled(false);
    m_error->setText(fault && !alias.isEmpty() ? qs(*fault) : QString());
    if (fault) {
        m_holderText->clear();
        m_lookup.cancel();
        return;
    }
    const std::string reference = phrase("%1@%2", candidate().identity.name, alias.toStdString());
    m_lookup.call(api::getVersion, {reference}, [this, alias](const Result<api::VersionDetails>& holder) {
        if (holder || holder.error().code() == ErrorCode::NotFound)
            presentHolder(alias, holder ? holder->summary.version : 0);
        else
            m_error->setText(holder.error().what());
    });
}

void PromoteDialog::presentHolder(const QString& alias, std::int64_t holder)
{
    m_holder = holder;
    const QString reference = qs(phrase("%1@%2", candidate().identity.name, holder));
    const bool isThere = candidate().identity.version == holder;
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
    api::AliasMove move{api::Cause{.note = m_note->text().trimmed().toStdString(),
                                   .evidence = api::encode(evidenceFrom(m_comparison))}};
    move.from.emplace(m_holder == 0 ? std::nullopt : std::optional(m_holder));
    m_confirm->setEnabled(false);
    m_engine.call(this, api::setAlias, {reference.toStdString(), alias.toStdString(), move},
                  [=, this](const Result<api::ModelVersion>& moved) {
                      if (moved) {
                          emit promoted(
                              tr("%1@%2 is now %3. The history has the verdict, and can roll the move back.")
                                  .arg(qs(candidate().identity.name), alias, reference));
                          accept();
                          return;
                      }
                      findHolder();
                      m_error->setText(moved.error().what());
                  });
}

} // namespace trainyard
