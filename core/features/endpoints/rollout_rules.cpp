#include "features/endpoints/rollout_rules.h"

#include "qt/tr.h"

namespace trainyard {
namespace {

std::string labelsText(const Json& labels)
{
    const auto shown = [](const Json& value) { return value.is_null() ? "-" : roundedText(value, 3); };
    return Tr::tr("%1 is %2 against the champion's %3, on %4 labelled rows.", plainText(labels.at("metric")),
                  shown(labels.at("candidate")), shown(labels.at("champion")), plainText(labels.at("rows")));
}

// Empty unless it is clearly worse.
std::string faultIn(const Json& evidence)
{
    const Json& own = member(evidence, "candidate");
    const Json& other = member(evidence, "champion");
    if (member(evidence, "errors") == "worse")
        return Tr::tr("It failed %1 of %2 requests, and the champion %3 of %4.", plainText(own.at("errors")),
                      plainText(own.at("requests")), plainText(other.at("errors")),
                      plainText(other.at("requests")));
    if (member(evidence, "latency") == "worse")
        return Tr::tr("It is too slow: its p95 is %1 ms, and the champion's %2 ms.",
                      roundedText(own.at("p95").get<double>() * 1000, 3),
                      roundedText(other.at("p95").get<double>() * 1000, 3));
    if (const Json& labels = member(evidence, "labels"); member(labels, "verdict") == "worse")
        return Tr::tr("It is clearly worse: %1", labelsText(labels));
    return {};
}

// Empty once errors and latency speak for it.
std::string doubtIn(const Json& evidence, const Json& rules)
{
    const Json& requests = member(member(evidence, "candidate"), "requests");
    if (requests.is_null() || requests < rules.at("min_requests"))
        return Tr::tr("It has had %1 of the %2 requests that it needs.",
                      requests.is_null() ? "0" : plainText(requests), plainText(rules.at("min_requests")));
    if (evidence.at("errors") != "fine")
        return Tr::tr("It fails more requests than the champion, which may still be chance.");
    if (evidence.at("latency") != "fine")
        return Tr::tr("It is slow more often than the champion, which may still be chance.");
    return {};
}

} // namespace

RolloutDecision decideRollout(const Rollout& rollout, double time)
{
    using enum RolloutState;
    const Json& rules = rollout.plan.rules;
    const Json& labels = member(rollout.evidence, "labels");
    if (const std::string fault = faultIn(rollout.evidence); !fault.empty())
        return {Withdrawn, fault};
    if (rules.at("promote") == "manual")
        return {Running, Tr::tr("It goes on until a person promotes or withdraws it, or it proves worse.")};

    const double age = time - rollout.started;
    const double deadline = rules.at("deadline");
    const double soak = std::min(rules.at("soak").get<double>(), deadline);
    const std::string doubt = doubtIn(rollout.evidence, rules);
    if (!doubt.empty())
        return {age < deadline ? Running : Expired, doubt};
    if (member(labels, "verdict") == "better")
        return {Promoted, Tr::tr("It is clearly better: %1", labelsText(labels))};
    if (member(labels, "no_worse") == true)
        return {Promoted, Tr::tr("It is no worse by more than %1: %2", roundedText(labels.at("margin"), 3),
                                 labelsText(labels))};

    const Json& lastLabel = member(labels, "last_label");
    const bool awaitsLabels =
        rollout.plan.needsLabels || (!lastLabel.is_null() && lastLabel > rollout.started - deadline);
    if (!awaitsLabels && age < soak)
        return {Running, Tr::tr("Errors and latency are fine. Unless labels come, it is promoted in %1.",
                                durationText(std::ceil(soak - age)))};
    if (awaitsLabels && age < deadline)
        return {Running, Tr::tr("Errors and latency are fine. It waits for labels to decide, for %1 at most.",
                                durationText(std::ceil(deadline - age)))};
    if (!member(labels, "interval").is_null())
        return labels.at("gain") >= 0
                   ? RolloutDecision{Promoted, Tr::tr("It was ahead at the deadline: %1", labelsText(labels))}
                   : RolloutDecision{Expired,
                                     Tr::tr("It was behind at the deadline: %1", labelsText(labels))};
    if (rollout.plan.needsLabels)
        return {Expired,
                Tr::tr("The champion is newer than its gate, and too few labels came to compare them.")};
    return {Promoted, Tr::tr("Errors and latency were fine for %1, and no labels spoke against it.",
                             durationText(std::floor(age)))};
}

Json rolloutView(const Rollout& rollout, double time)
{
    const RolloutSpec& plan = rollout.plan;
    Json evidence = rollout.evidence;
    if (evidence.is_object())
        evidence.erase("labels_stamp");
    return {{"id", rollout.id},
            {"state", rolloutStateName(rollout.state)},
            {"candidate", plan.candidate},
            {"champion", plan.champion},
            {"percent", plan.percent},
            {"shadow", plan.shadow},
            {"aliases", plan.aliases},
            {"rules", plan.rules},
            {"started", rollout.started},
            {"ended", rollout.ended == 0 ? Json() : Json(rollout.ended)},
            {"evidence", evidence},
            {"reason", rollout.state == RolloutState::Running ? decideRollout(rollout, time).reason
                       : rollout.state == RolloutState::Waiting
                           ? Tr::tr("It starts when the running rollout has ended.")
                           : rollout.reason}};
}

} // namespace trainyard
