#include "endpoints/rollout_panel.h"

#include "comparison/figures/card_view.h"
#include "endpoints/endpoint_cards.h"
#include "kit/text.h"

namespace trainyard {

RolloutPanel::RolloutPanel() : m_board(new CardBoard)
{
    const auto deciding = [this](api::RolloutState outcome) {
        return [this, outcome] { emit decided(outcome, m_candidate); };
    };
    m_buttons =
        makeRow({makeButton(tr("Promote now"), deciding(api::RolloutState::Promoted), "accent"),
                 makeButton(tr("Withdraw"), deciding(api::RolloutState::Withdrawn)),
                 makeLabel(tr("No step brings a withdrawn version back until a person allows it."), "muted"),
                 nullptr},
                Theme::kMargin);
    fillWith(this, makeColumn({m_buttons, m_board}));
}

QString RolloutPanel::titleOf(const api::Rollout& rollout)
{
    const QString candidate = qs(rollout.candidate);
    const QString champion = qs(rollout.champion);
    return rollout.shadow
               ? tr("%1 in the shadow of %2").arg(candidate, champion)
               : tr("%1 with %2% beside %3").arg(candidate, QString::number(rollout.percent), champion);
}

QString RolloutPanel::headline(const api::Endpoint& endpoint)
{
    return endpoint.rollout && endpoint.isRollingOut()
               ? tr("Rollout: %1. %2").arg(titleOf(*endpoint.rollout), qs(endpoint.rollout->reason))
               : QString();
}

Card RolloutPanel::evidenceOf(const api::Rollout& rollout)
{
    if (!rollout.evidence)
        return {tr("Evidence"), tr("There is none yet.")};
    const api::RolloutEvidence& evidence = *rollout.evidence;
    const auto verdict = [](api::RolloutHealth state, const QString& detail = {},
                            bool better = false) -> TableFigure::Cell {
        if (state == api::RolloutHealth::Worse)
            return {tr("Worse"), detail, Tone::Bad, true, "problem"};
        if (state == api::RolloutHealth::Inconclusive)
            return {tr("Not clear yet"), detail, Tone::Muted, false, "inconclusive"};
        return {better ? tr("Better") : tr("No worse"), detail, Tone::Good, false, "succeeded"};
    };
    const api::RolloutSide& champion = evidence.champion;
    const api::RolloutSide& candidate = evidence.candidate;
    const bool enough = candidate.requests >= rollout.minRequests();
    const auto health = [&](api::RolloutHealth state) {
        return verdict(enough || state == api::RolloutHealth::Worse ? state
                                                                    : api::RolloutHealth::Inconclusive);
    };
    std::vector<TableFigure::Row> rows{
        {{{tr("Requests")},
          {QString::number(champion.requests)},
          {QString::number(candidate.requests)},
          {.text = enough ? tr("Enough") : tr("Needs %1").arg(rollout.minRequests()),
           .tone = enough ? Tone::Good : Tone::Muted,
           .icon = enough ? "succeeded" : "inconclusive"}}},
        {{{tr("Errors")},
          {QString::number(champion.errors)},
          {QString::number(candidate.errors)},
          health(evidence.errors)}},
        {{{tr("Latency, p95")},
          {EndpointCards::milliseconds(champion.p95)},
          {EndpointCards::milliseconds(candidate.p95)},
          health(evidence.latency)}}};

    QString note = tr("No labels have come for this period. Send them with: trainyard endpoints label");
    if (evidence.labels && evidence.labels->metric) {
        const api::LabelEvidence& labels = *evidence.labels;
        QString range;
        if (const auto interval = api::flattened(labels.interval)) {
            const auto [low, high] = *interval;
            range = tr("%1 to %2").arg(changeText(low), changeText(high));
        }
        const bool better = labels.verdict == api::Verdict::Better;
        const auto state = labels.verdict == api::Verdict::Worse ? api::RolloutHealth::Worse
                           : better || labels.noWorse            ? api::RolloutHealth::Fine
                                                                 : api::RolloutHealth::Inconclusive;
        rows.push_back({{{qs(*labels.metric)},
                         {metricText(api::flattened(labels.champion))},
                         {metricText(api::flattened(labels.candidate))},
                         verdict(state, range, better)}});
        note = tr("Both are scored on the same %1 labelled rows. The interval holds however often it is "
                  "looked at.")
                   .arg(QString::number(labels.rows));
    }
    return {tr("Evidence"), note,
            std::make_shared<TableFigure>(std::vector<TableFigure::Column>{{QString()},
                                                                           {qs(rollout.champion), 1, 0},
                                                                           {qs(rollout.candidate), 1, 1},
                                                                           {tr("The candidate is"), 2}},
                                          rows)};
}

Card RolloutPanel::historyOf(const std::vector<api::Rollout>& rollouts)
{
    using enum api::RolloutState;
    const std::map<api::RolloutState, TableFigure::Cell> looks = {
        {Running, {.text = tr("Running"), .icon = "running"}},
        {Waiting, {.text = tr("Waiting"), .tone = Tone::Muted, .icon = "queued"}},
        {Promoted, {.text = tr("Promoted"), .tone = Tone::Good, .icon = "succeeded"}},
        {Withdrawn, {.text = tr("Withdrawn"), .tone = Tone::Bad, .icon = "undo"}},
        {Expired, {.text = tr("Expired"), .tone = Tone::Warning, .icon = "inconclusive"}},
        {Replaced, {.text = tr("Replaced"), .tone = Tone::Muted, .icon = "skipped"}}};
    std::vector<TableFigure::Row> rows;
    rows.reserve(rollouts.size());
    for (const auto& rollout : rollouts)
        rows.push_back({{{dateTimeText(rollout.started)},
                         {qs(rollout.candidate)},
                         looks.at(rollout.state),
                         {qs(rollout.reason)}}});
    return {tr("All rollouts"),
            {},
            std::make_shared<TableFigure>(
                std::vector<TableFigure::Column>{
                    {tr("Started"), 1.3}, {tr("Candidate")}, {tr("State")}, {tr("Why"), 4.5}},
                rows)};
}

void RolloutPanel::present(const api::Endpoint& endpoint, const std::vector<api::Rollout>& history)
{
    const bool running = endpoint.isRollingOut();
    m_buttons->setVisible(running);
    if (!endpoint.rollout) {
        m_board->present(
            {{{tr("No rollout yet"),
               tr("Give a version a part of the traffic above, or only copies of it. It is then judged "
                  "beside the champion, until it is promoted or withdrawn.")}}});
        return;
    }
    const api::Rollout& rollout = *endpoint.rollout;
    m_candidate = rollout.candidate;
    QStringList sentences{qs(rollout.reason)};
    if (running && !rollout.aliases.empty())
        sentences << tr("When it is promoted, it becomes %1.").arg(qs(join(rollout.aliases)));
    if (endpoint.nextCandidate)
        sentences << tr("%1 is next.").arg(qs(endpoint.nextCandidate->candidate));
    CardRows rows{
        {{running ? titleOf(rollout) : tr("The last one: %1").arg(titleOf(rollout)), sentences.join(' ')}},
        {evidenceOf(rollout)}};
    if (!history.empty())
        rows.push_back({historyOf(history)});
    m_board->present(rows);
}

} // namespace trainyard
