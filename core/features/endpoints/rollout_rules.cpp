#include "features/endpoints/rollout_rules.h"

#include "qt/tr.h"

namespace trainyard {
namespace {

std::string labelsText(const api::LabelEvidence& labels)
{
    const auto shown = [](const api::LabelScore& score) {
        const auto value = api::flattened(score);
        return value ? roundedText(*value, 3) : "-";
    };
    return Tr::tr("%1 is %2 against the champion's %3, on %4 labelled rows.", labels.metric.value_or(""),
                  shown(labels.candidate), shown(labels.champion), labels.rows);
}

// Empty unless it is clearly worse.
std::string faultIn(const api::RolloutEvidence& evidence)
{
    const api::RolloutSide& own = evidence.candidate;
    const api::RolloutSide& other = evidence.champion;
    if (evidence.errors == api::RolloutHealth::Worse)
        return Tr::tr("It failed %1 of %2 requests, and the champion %3 of %4.", own.errors, own.requests,
                      other.errors, other.requests);
    if (evidence.latency == api::RolloutHealth::Worse)
        return Tr::tr("It is too slow: its p95 is %1 ms, and the champion's %2 ms.",
                      roundedText(own.p95.value_or(0) * 1000, 3),
                      roundedText(other.p95.value_or(0) * 1000, 3));
    if (evidence.labels && evidence.labels->verdict == api::Verdict::Worse)
        return Tr::tr("It is clearly worse: %1", labelsText(*evidence.labels));
    return {};
}

// Empty once errors and latency speak for it.
std::string doubtIn(const std::optional<api::RolloutEvidence>& evidence, std::int64_t minRequests)
{
    if (!evidence || evidence->candidate.requests < minRequests)
        return Tr::tr("It has had %1 of the %2 requests that it needs.",
                      evidence ? evidence->candidate.requests : 0, minRequests);
    if (evidence->errors != api::RolloutHealth::Fine)
        return Tr::tr("It fails more requests than the champion, which may still be chance.");
    if (evidence->latency != api::RolloutHealth::Fine)
        return Tr::tr("It is slow more often than the champion, which may still be chance.");
    return {};
}

} // namespace

RolloutDecision decideRollout(const RolloutRecord& rollout, double time)
{
    using enum RolloutState;
    const Json& rules = rollout.plan.rules;
    const api::RolloutEvidence evidence = rollout.evidence.value_or(api::RolloutEvidence());
    const api::LabelEvidence labels = evidence.labels.value_or(api::LabelEvidence());
    if (const std::string fault = faultIn(evidence); !fault.empty())
        return {Withdrawn, fault};
    if (rules.at("promote") == "manual")
        return {Running, Tr::tr("It goes on until a person promotes or withdraws it, or it proves worse.")};

    const double age = time - rollout.started;
    const double deadline = rules.at("deadline");
    const double soak = std::min(rules.at("soak").get<double>(), deadline);
    const std::string doubt = doubtIn(rollout.evidence, rules.at("min_requests"));
    if (!doubt.empty())
        return {age < deadline ? Running : Expired, doubt};
    if (labels.verdict == api::Verdict::Better)
        return {Promoted, Tr::tr("It is clearly better: %1", labelsText(labels))};
    if (labels.noWorse)
        return {Promoted,
                Tr::tr("It is no worse by more than %1: %2",
                       roundedText(api::flattened(labels.margin).value_or(0), 3), labelsText(labels))};

    const bool awaitsLabels =
        rollout.plan.needsLabels || (labels.lastLabel && *labels.lastLabel > rollout.started - deadline);
    if (!awaitsLabels && age < soak)
        return {Running, Tr::tr("Errors and latency are fine. Unless labels come, it is promoted in %1.",
                                durationText(std::ceil(soak - age)))};
    if (awaitsLabels && age < deadline)
        return {Running, Tr::tr("Errors and latency are fine. It waits for labels to decide, for %1 at most.",
                                durationText(std::ceil(deadline - age)))};
    if (api::flattened(labels.interval))
        return api::flattened(labels.gain) >= 0.0
                   ? RolloutDecision{Promoted, Tr::tr("It was ahead at the deadline: %1", labelsText(labels))}
                   : RolloutDecision{Expired,
                                     Tr::tr("It was behind at the deadline: %1", labelsText(labels))};
    if (rollout.plan.needsLabels)
        return {Expired,
                Tr::tr("The champion is newer than its gate, and too few labels came to compare them.")};
    return {Promoted, Tr::tr("Errors and latency were fine for %1, and no labels spoke against it.",
                             durationText(std::floor(age)))};
}

api::Rollout rolloutView(const RolloutRecord& rollout, double time)
{
    const RolloutSpec& plan = rollout.plan;
    return {.id = rollout.id,
            .state = rollout.state,
            .candidate = plan.candidate,
            .champion = plan.champion,
            .percent = plan.percent,
            .shadow = plan.shadow,
            .aliases = plan.aliases,
            .rules = plan.rules.get<std::map<std::string, Json>>(),
            .started = rollout.started,
            .ended = api::timeOrNull(rollout.ended),
            .evidence = rollout.evidence,
            .reason = rollout.state == RolloutState::Running ? decideRollout(rollout, time).reason
                      : rollout.state == RolloutState::Waiting
                          ? Tr::tr("It starts when the running rollout has ended.")
                          : rollout.reason};
}

} // namespace trainyard
