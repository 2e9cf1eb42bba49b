#include "tuning/study.h"

#include "client/run_requests.h"
#include "kit/text.h"
#include "pipeline/yaml_writer.h"

#include <algorithm>

namespace trainyard {
namespace {

double numberOrNan(const Json& value)
{
    return value.is_number() ? value.get<double>() : NAN;
}

Trial trialFrom(const Json& view, const SearchSpace& space)
{
    Trial trial{.number = view.at("number"),
                .values = view.at("values"),
                .positions = space.positionsOf(view.at("values")),
                .state = view.at("state"),
                .reason = textOf(view.at("reason")),
                .value = numberOrNan(view.at("value")),
                .seconds = elapsedSeconds(view).value_or(NAN),
                .run = view.value("run", ""),
                .step = view.value("step", "")};
    for (const auto& report : member(member(view, "curve"), "report"))
        trial.reports << numberOrNan(report);
    for (const auto& value : member(member(view, "curve"), "value"))
        trial.curve << numberOrNan(value);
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

Study Study::fromJson(const Json& view)
{
    Study study;
    study.run = view.at("run");
    study.step = view.at("step");
    study.failure = view.at("state") == "failed" ? textOf(view.at("reason")) : QString();
    study.tuning = Tuning::fromJson(view.at("tune"));
    study.best = view.at("best").is_null() ? 0 : view.at("best").at("number").get<int>();
    for (const auto& trial : view.at("trials"))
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
    return trial.state == "stopped" ? StateLook{"stop", tr("Stopped")} : Theme::look(stateNamed(trial.state));
}

QString Study::valueText(const Json& value)
{
    return value.is_number_float() ? metricText(value)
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
    const auto count = [&](const char* state) { return std::ranges::count(trials, state, &Trial::state); };
    const auto ended = std::ranges::count_if(trials, &Trial::succeeded) + count("stopped") + count("failed");
    const QStringList searches{tr("Bayesian search (TPE)"), tr("Random search"), tr("Grid search")};
    QStringList parts{searches.at(static_cast<int>(tuning.search)),
                      tr("%1 of %2 trials").arg(ended).arg(tuning.trials)};
    for (const auto& [state, text] : {std::pair("running", tr("%1 running")),
                                      {"queued", tr("%1 queued")},
                                      {"stopped", tr("%1 stopped early")},
                                      {"failed", tr("%1 failed")}}) {
        if (count(state) > 0)
            parts << text.arg(count(state));
    }
    return parts.join(QStringLiteral("  ·  "));
}

QPen StudyPicture::penOf(const Trial& trial) const
{
    if (trial.number == chosen)
        return {Theme::seriesColour(1), 2};
    if (filteredOut.contains(trial.number))
        return {Theme::tint(Tone::Muted, 22), 1};
    if (trial.number == study->best)
        return {Theme::colour(Tone::Good), 2};
    if (trial.succeeded())
        return {Theme::tint(Tone::Accent, 230 - static_cast<int>(140 * trial.rank)), 1};
    if (trial.state == "running")
        return {Theme::colour(Tone::Text), 1, Qt::DashLine};
    return {Theme::tint(trial.state == "failed" ? Tone::Bad : Tone::Muted, 110), 1};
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
