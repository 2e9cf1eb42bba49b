#include "endpoints/rollout_panel.h"

#include "comparison/figures/card_view.h"
#include "endpoints/endpoint_cards.h"
#include "kit/text.h"

namespace trainyard {

RolloutPanel::RolloutPanel() : m_board(new CardBoard)
{
    const auto deciding = [this](const char* decision) {
        return [this, decision] { emit decided(decision, m_candidate); };
    };
    m_buttons =
        makeRow({makeButton(tr("Promote now"), deciding("promote"), "accent"),
                 makeButton(tr("Withdraw"), deciding("withdraw")),
                 makeLabel(tr("No step brings a withdrawn version back until a person allows it."), "muted"),
                 nullptr},
                Theme::kMargin);
    fillWith(this, makeColumn({m_buttons, m_board}));
}

QString RolloutPanel::titleOf(const Json& rollout)
{
    const QString candidate = textOf(rollout.at("candidate"));
    const QString champion = textOf(rollout.at("champion"));
    return rollout.at("shadow") == true
               ? tr("%1 in the shadow of %2").arg(candidate, champion)
               : tr("%1 with %2% beside %3").arg(candidate, textOf(rollout.at("percent")), champion);
}

QString RolloutPanel::headline(const Json& endpoint)
{
    const Json& rollout = endpoint.at("rollout");
    return member(rollout, "state") == "running"
               ? tr("Rollout: %1. %2").arg(titleOf(rollout), textOf(rollout.at("reason")))
               : QString();
}

Card RolloutPanel::evidenceOf(const Json& rollout)
{
    const Json& evidence = rollout.at("evidence");
    if (evidence.is_null())
        return {tr("Evidence"), tr("There is none yet.")};
    const auto verdict = [](const Json& state, const QString& detail = {}) -> TableFigure::Cell {
        if (state == "worse")
            return {tr("Worse"), detail, Tone::Bad, true, "problem"};
        if (state == "inconclusive")
            return {tr("Not clear yet"), detail, Tone::Muted, false, "inconclusive"};
        return {state == "better" ? tr("Better") : tr("No worse"), detail, Tone::Good, false, "tick"};
    };
    const Json& champion = evidence.at("champion");
    const Json& candidate = evidence.at("candidate");
    const bool enough = candidate.at("requests") >= rollout.at("rules").at("min_requests");
    const auto health = [&](const char* aspect) {
        return verdict(enough || evidence.at(aspect) == "worse" ? evidence.at(aspect) : Json("inconclusive"));
    };
    std::vector<TableFigure::Row> rows{
        {{{tr("Requests")},
          {textOf(champion.at("requests"))},
          {textOf(candidate.at("requests"))},
          {.text = enough ? tr("Enough") : tr("Needs %1").arg(textOf(rollout.at("rules").at("min_requests"))),
           .tone = enough ? Tone::Good : Tone::Muted,
           .icon = enough ? "tick" : "inconclusive"}}},
        {{{tr("Errors")},
          {textOf(champion.at("errors"))},
          {textOf(candidate.at("errors"))},
          health("errors")}},
        {{{tr("Latency, p95")},
          {EndpointCards::milliseconds(champion.at("p95"))},
          {EndpointCards::milliseconds(candidate.at("p95"))},
          health("latency")}}};

    const Json& labels = evidence.at("labels");
    QString note = tr("No labels have come for this period. Send them with: trainyard endpoints label");
    if (labels.contains("metric")) {
        const Json& interval = labels.at("interval");
        rows.push_back(
            {{{textOf(labels.at("metric"))},
              {metricText(labels.at("champion"))},
              {metricText(labels.at("candidate"))},
              verdict(labels.at("verdict") == "inconclusive" && labels.at("no_worse") == true
                          ? Json("fine")
                          : labels.at("verdict"),
                      interval.is_null()
                          ? QString()
                          : tr("%1 to %2").arg(changeText(interval.at(0)), changeText(interval.at(1))))}});
        note = tr("Both are scored on the same %1 labelled rows. The interval holds however often it is "
                  "looked at.")
                   .arg(textOf(labels.at("rows")));
    }
    return {tr("Evidence"), note,
            std::make_shared<TableFigure>(
                std::vector<TableFigure::Column>{{QString()},
                                                 {textOf(rollout.at("champion")), 1, 0},
                                                 {textOf(rollout.at("candidate")), 1, 1},
                                                 {tr("The candidate is"), 2}},
                rows)};
}

Card RolloutPanel::historyOf(const Json& rollouts)
{
    const std::map<std::string, TableFigure::Cell> looks = {
        {"running", {.text = tr("Running"), .icon = "running"}},
        {"waiting", {.text = tr("Waiting"), .tone = Tone::Muted, .icon = "queued"}},
        {"promoted", {.text = tr("Promoted"), .tone = Tone::Good, .icon = "succeeded"}},
        {"withdrawn", {.text = tr("Withdrawn"), .tone = Tone::Bad, .icon = "undo"}},
        {"expired", {.text = tr("Expired"), .tone = Tone::Warning, .icon = "inconclusive"}},
        {"replaced", {.text = tr("Replaced"), .tone = Tone::Muted, .icon = "skipped"}}};
    std::vector<TableFigure::Row> rows;
    for (const auto& rollout : rollouts)
        rows.push_back({{{dateTimeText(rollout.at("started"))},
                         {textOf(rollout.at("candidate"))},
                         looks.at(rollout.at("state")),
                         {textOf(rollout.at("reason"))}}});
    return {tr("All rollouts"),
            {},
            std::make_shared<TableFigure>(
                std::vector<TableFigure::Column>{
                    {tr("Started"), 1.3}, {tr("Candidate")}, {tr("State")}, {tr("Why"), 4.5}},
                rows)};
}

void RolloutPanel::present(const Json& endpoint, const Json& history)
{
    const Json& rollout = endpoint.at("rollout");
    const bool running = member(rollout, "state") == "running";
    m_buttons->setVisible(running);
    if (rollout.is_null()) {
        m_board->present(
            {{{tr("No rollout yet"),
               tr("Give a version a part of the traffic above, or only copies of it. It is then judged "
                  "beside the champion, until it is promoted or withdrawn.")}}});
        return;
    }
    m_candidate = rollout.at("candidate");
    QStringList sentences{textOf(rollout.at("reason"))};
    if (running && !rollout.at("aliases").empty())
        sentences << tr("When it is promoted, it becomes %1.").arg(qs(join(rollout.at("aliases"))));
    if (const Json& next = endpoint.at("next_candidate"); !next.is_null())
        sentences << tr("%1 is next.").arg(textOf(next.at("candidate")));
    CardRows rows{
        {{running ? titleOf(rollout) : tr("The last one: %1").arg(titleOf(rollout)), sentences.join(' ')}},
        {evidenceOf(rollout)}};
    if (!history.empty())
        rows.push_back({historyOf(history)});
    m_board->present(rows);
}

} // namespace trainyard
