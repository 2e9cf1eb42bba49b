#include "graph/node_status.h"

#include "client/run_requests.h"
#include "kit/text.h"

#include <QCoreApplication>

namespace trainyard {
namespace {

struct NodeText {
    Q_DECLARE_TR_FUNCTIONS(trainyard::NodeText)
};

// The one thing most worth knowing about a result.
QString headline(const Json& step)
{
    if (const Json& loop = member(step, "iterations"); loop.is_object()) {
        const QString ended =
            NodeText::tr("%1 of %2 iterations").arg(textOf(loop.at("ended")), textOf(loop.at("total")));
        return loop.at("failed") == 0 ? ended
                                      : NodeText::tr("%1, %2 failed").arg(ended, textOf(loop.at("failed")));
    }
    if (const Json& study = member(step, "trials"); study.is_object()) {
        const QString ended =
            NodeText::tr("%1 of %2 trials").arg(textOf(study.at("ended")), textOf(study.at("total")));
        const Json& best = member(member(step, "best_trial"), "value");
        return best.is_number() ? NodeText::tr("%1, best %2").arg(ended, qs(roundedText(best, 4))) : ended;
    }
    for (const auto& output : step.at("outputs")) {
        if (output.contains("value"))
            return textOf(output.at("value"));
    }
    const Json& metrics = step.at("metrics");
    if (metrics.contains("rows"))
        return NodeText::tr("%1 rows").arg(textOf(metrics.at("rows")));
    if (metrics.contains("train_rows"))
        return NodeText::tr("%1 / %2 / %3 rows")
            .arg(textOf(metrics.at("train_rows")), textOf(member(metrics, "validation_rows")),
                 textOf(member(metrics, "test_rows")));
    return headlineMetric(metrics);
}

} // namespace

NodeStatus runStatus(const Json& step, const QList<double>& losses)
{
    const State state = stateOf(step);
    NodeStatus status{Theme::look(state), elapsedText(step),
                      hasOutputs(state) ? headline(step) : reasonText(step.at("reason"))};
    status.outlined = state == State::Running || state == State::Failed || state == State::Rejected;
    if (step.contains("warnings")) {
        status.look = {"problem", status.look.word, Tone::Warning};
        status.detail = qs(join(step.at("warnings"), "\n")).remove('`');
    }
    if (state != State::Running)
        return status;
    status.curve = losses;
    status.progress = step.value("progress", double{NAN});
    if (const QString latest = headline(step); !latest.isEmpty())
        status.detail = latest;
    if (status.progress > 0.03) {
        const double left = elapsedSeconds(step).value_or(0) * (1 - status.progress) / status.progress;
        status.time = NodeText::tr("%1 left").arg(qs(durationText(std::ceil(left))));
    }
    return status;
}

NodeStatus planStatus(const Json& step)
{
    if (step.contains("skipped"))
        return {{"skipped", NodeText::tr("Will be skipped"), Tone::Muted}, {}, reasonText(step.at("reason"))};
    const QString time = step.contains("last_seconds")
                             ? NodeText::tr("took %1").arg(qs(durationText(step.at("last_seconds"))))
                             : QString();
    return {step.at("cached") == true ? Theme::look(State::Cached)
                                      : StateLook{"pending", NodeText::tr("Will run"), Tone::Text},
            time,
            step.contains("cached_from")
                ? NodeText::tr("same as in run %1").arg(textOf(step.at("cached_from").at("run")))
                : reasonText(step.at("reason"))};
}

NodeStatus problemStatus(const Problem& problem)
{
    return {.look = {"problem", NodeText::tr("Needs attention"), Tone::Warning},
            .detail = qs(problem.message).remove('`'),
            .outlined = true};
}

} // namespace trainyard
