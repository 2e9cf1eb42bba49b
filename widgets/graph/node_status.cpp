#include "graph/node_status.h"

#include "client/run_requests.h"
#include "kit/text.h"
#include "pipeline/python_failure.h"

#include <QCoreApplication>

namespace trainyard {
namespace {

struct NodeText {
    Q_DECLARE_TR_FUNCTIONS(trainyard::NodeText)
};

// The one thing most worth knowing about a result.
QString headline(const api::Step& step)
{
    if (const auto& loop = step.details.iterations) {
        const QString ended = NodeText::tr("%1 of %2 iterations").arg(loop->ended).arg(loop->total);
        return loop->failed == 0 ? ended : NodeText::tr("%1, %2 failed").arg(ended).arg(loop->failed);
    }
    if (const auto& study = step.details.trials) {
        const QString ended = NodeText::tr("%1 of %2 trials").arg(study->ended).arg(study->total);
        const auto& best = step.details.bestTrial;
        return best ? NodeText::tr("%1, best %2").arg(ended, metricText(best->value)) : ended;
    }
    for (const auto& [port, output] : step.outputs) {
        if (output.value)
            return textOf(*output.value);
    }
    const auto count = [&](const char* metric) {
        const auto found = step.metrics.find(metric);
        return found == step.metrics.end() ? QString() : qs(numberText(found->second));
    };
    if (const QString rows = count("rows"); !rows.isEmpty())
        return NodeText::tr("%1 rows").arg(rows);
    if (const QString rows = count("train_rows"); !rows.isEmpty())
        return NodeText::tr("%1 / %2 / %3 rows").arg(rows, count("validation_rows"), count("test_rows"));
    return headlineMetric(step.metrics);
}

} // namespace

NodeStatus runStatus(const api::Step& step, const QList<double>& losses)
{
    const State state = step.state;
    NodeStatus status{Theme::look(state), elapsedText(step),
                      hasOutputs(state) ? headline(step) : reasonText(step.reason)};
    status.outlined = state == State::Running || state == State::Failed || state == State::Rejected;
    if (const auto failure = state == State::Failed ? PythonFailure::inReason(step.reason) : std::nullopt)
        status.detail = qs(failure->text());
    if (!step.details.warnings.empty()) {
        status.look = {"problem", status.look.word, Tone::Warning};
        status.detail = qs(join(step.details.warnings, "\n")).remove('`');
    }
    if (state != State::Running)
        return status;
    status.curve = losses;
    status.progress = step.progress.value_or(NAN);
    if (const QString latest = headline(step); !latest.isEmpty())
        status.detail = latest;
    if (status.progress > 0.03) {
        const double left = elapsedSeconds(step).value_or(0) * (1 - status.progress) / status.progress;
        status.time = NodeText::tr("%1 left").arg(qs(durationText(std::ceil(left))));
    }
    return status;
}

NodeStatus planStatus(const api::PlannedStep& step)
{
    if (step.skipped)
        return {{"skipped", NodeText::tr("Will be skipped"), Tone::Muted}, {}, reasonText(step.reason)};
    const QString time =
        step.lastSeconds ? NodeText::tr("took %1").arg(qs(durationText(*step.lastSeconds))) : QString();
    return {step.cached ? Theme::look(State::Cached)
                        : StateLook{"pending", NodeText::tr("Will run"), Tone::Text},
            time,
            step.cachedFrom ? NodeText::tr("same as in run %1").arg(qs(step.cachedFrom->run))
                            : reasonText(step.reason)};
}

NodeStatus problemStatus(const Problem& problem)
{
    return {.look = {"problem", NodeText::tr("Needs attention"), Tone::Warning},
            .detail = qs(problem.message).remove('`'),
            .outlined = true};
}

} // namespace trainyard
