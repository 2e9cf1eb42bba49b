#include "tuning/study.h"

#include "base/clock.h"
#include "kit/text.h"
#include "pipeline/yaml_writer.h"

#include <algorithm>

namespace trainyard {
namespace {

Trial trialFrom(const api::Trial& view, const SearchSpace& space)
{
    Trial trial{.number = view.number,
                .values = view.values,
                .positions = space.positionsOf(view.values),
                .state = view.state,
                .reason = qs(view.reason),
                .value = view.value.value_or(NAN),
                .seconds = view.elapsedSeconds(now()).value_or(NAN),
                .run = view.run,
                .step = view.step};
    if (view.curve) {
        trial.reports = {view.curve->report.begin(), view.curve->report.end()};
        trial.curve = {view.curve->value.begin(), view.curve->value.end()};
    }
    return trial;
}

Span spanOf(std::vector<double> values, const Tuning& tuning)
{
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty())
        return {0, 1};
    std::ranges::transform(values, values.begin(), [&](double value) { return tuning.lossOf(value); });
    std::ranges::sort(values);
    const double best = values.front();
    const double usual = values[values.size() * 3 / 4];
    const double worst = usual > best ? std::min(values.back(), best + 4 * (usual - best)) : values.back();
    const double margin = worst > best ? 0 : std::max(std::abs(best) / 20, 1e-9);
    return std::minmax({tuning.lossOf(best - margin), tuning.lossOf(worst + margin)});
}

} // namespace

Study Study::fromApi(const api::Study& view)
{
    const api::StudySummary& summary = view.summary;
    Study study;
    study.run = summary.run;
    study.step = summary.step;
    study.failure = summary.state == State::Failed ? qs(summary.reason) : QString();
    study.tuning = Tuning::fromJson(api::encode(summary.tune));
    study.best = summary.best ? summary.best->number : 0;
    for (const auto& trial : view.trials)
        study.trials.push_back(trialFrom(trial, study.tuning.space));

    std::vector<Trial*> ranked;
    std::vector<double> results;
    std::vector<double> reported;
    for (auto& trial : study.trials) {
        if (trial.succeeded())
            ranked.push_back(&trial);
        results.push_back(trial.value);
        reported.insert(reported.end(), trial.curve.begin(), trial.curve.end());
    }
    std::ranges::stable_sort(ranked, {},
                             [&](const Trial* trial) { return study.tuning.lossOf(trial->value); });
    for (std::size_t place = 1; place < ranked.size(); ++place)
        ranked[place]->rank = static_cast<double>(place) / static_cast<double>(ranked.size() - 1);
    study.results = spanOf(std::move(results), study.tuning);
    study.curves = spanOf(std::move(reported), study.tuning);
    return study;
}

StateLook Study::lookOf(const Trial& trial)
{
    return trial.state == api::TrialState::Stopped
               ? StateLook{"stop", tr("Stopped")}
               : Theme::look(stateNamed(api::trialStateName(trial.state)));
}

QString Study::valueText(const Json& value)
{
    return value.is_number_float() ? metricText(value.get<double>())
           : value.is_primitive()  ? textOf(value)
                                   : qs(flowYaml(yamlFrom(value)));
}

const Trial* Study::find(int number) const
{
    const auto found = std::ranges::find(trials, number, &Trial::number);
    return found == trials.end() ? nullptr : &*found;
}

QString Study::headline() const
{
    const Trial* winner = find(best);
    if (!winner)
        return tr("No trial has succeeded yet");
    return (tuning.maximise ? tr("Highest %1: %2, in trial %3") : tr("Lowest %1: %2, in trial %3"))
        .arg(qs(tuning.metric), metricText(winner->value), QString::number(best));
}

QString Study::progress() const
{
    const auto count = [&](api::TrialState state) {
        return std::ranges::count(trials, state, &Trial::state);
    };
    const auto ended = std::ranges::count_if(trials, &Trial::succeeded) + count(api::TrialState::Stopped) +
                       count(api::TrialState::Failed);
    const QStringList searches{tr("Bayesian search (TPE)"), tr("Random search"), tr("Grid search")};
    QStringList parts{searches.at(static_cast<int>(tuning.search)),
                      tr("%1 of %2 trials").arg(ended).arg(tuning.trials)};
    for (const auto& [state, text] : {std::pair(api::TrialState::Running, tr("%1 running")),
                                      {api::TrialState::Queued, tr("%1 queued")},
                                      {api::TrialState::Stopped, tr("%1 stopped early")},
                                      {api::TrialState::Failed, tr("%1 failed")}}) {
        if (count(state) > 0)
            parts << text.arg(count(state));
    }
    return parts.join(QStringLiteral("  ·  "));
}

QPen StudyPicture::penOf(const Trial& trial) const
{
    if (trial.colour && !filteredOut.contains(trial.number))
        return {Theme::seriesColour(*trial.colour), trial.number == chosen ? 3.0 : 1.0};
    if (trial.number == chosen)
        return {Theme::seriesColour(1), 2};
    if (filteredOut.contains(trial.number))
        return {Theme::tint(Tone::Muted, 22), 1};
    if (trial.number == study->best)
        return {Theme::colour(Tone::Good), 2};
    if (trial.succeeded())
        return {Theme::tint(Tone::Accent, 230 - static_cast<int>(140 * trial.rank)), 1};
    if (trial.state == api::TrialState::Running)
        return {Theme::colour(Tone::Text), 1, Qt::DashLine};
    return {Theme::tint(trial.state == api::TrialState::Failed ? Tone::Bad : Tone::Muted, 110), 1};
}

std::vector<const Trial*> StudyPicture::inPaintingOrder() const
{
    std::vector<const Trial*> order;
    order.reserve(study->trials.size());
    for (const auto& trial : study->trials)
        order.push_back(&trial);
    std::ranges::stable_sort(order, {}, [this](const Trial* trial) {
        return std::tuple(trial->number == chosen, !filteredOut.contains(trial->number), trial->succeeded(),
                          -trial->rank);
    });
    return order;
}

} // namespace trainyard
