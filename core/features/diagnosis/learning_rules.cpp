#include "features/diagnosis/rules.h"

#include "base/median.h"
#include "features/tracking/metric_direction.h"
#include "qt/tr.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

bool hasForm(const std::string& metric, const QRegularExpression& form)
{
    static const QRegularExpression separators(QStringLiteral("[^a-z]+"));
    return form.match(QString::fromStdString(metric).toLower().replace(separators, " ").trimmed()).hasMatch();
}

// The parts of a loss, and those of a GAN, rise in healthy trainings too.
bool isTrainingLoss(const std::string& metric)
{
    static const QRegularExpression form(
        QStringLiteral("^((train|training|total|running|avg|average|mean|batch|epoch|step) )*loss"
                       "( (train|training|total|epoch|step|batch))*$"));
    return hasForm(metric, form);
}

bool isValidationMetric(const std::string& metric)
{
    static const QRegularExpression form(QStringLiteral(R"(\b(val|valid|validation|eval|dev|test)\b)"));
    static const QRegularExpression ofSpeed(QStringLiteral(R"(time|second|duration|latency|throughput)"));
    return hasForm(metric, form) && !hasForm(metric, ofSpeed) && builtInDirection(metric) != Better::Unknown;
}

// In reinforcement learning, the loss grows with the rewards.
bool isReward(const std::string& metric)
{
    static const QRegularExpression form(QStringLiteral(R"(\b(rewards?|returns?|episodes?|episodic)\b)"));
    return hasForm(metric, form);
}

double medianAround(const std::vector<double>& values, std::size_t from, std::size_t count)
{
    const auto first = values.begin() + static_cast<std::ptrdiff_t>(std::min(from, values.size() - count));
    return medianOf({first, first + static_cast<std::ptrdiff_t>(count)});
}

std::optional<api::Finding> divergenceOf(const MetricCourse& loss)
{
    const std::vector<double>& values = loss.values;
    if (values.size() < 12)
        return std::nullopt;
    // Medians over a window, so that neither a spike nor a lucky batch counts.
    const std::size_t window = std::max<std::size_t>(3, values.size() / 12);
    std::size_t bestAt = 0;
    double best = medianAround(values, 0, window);
    for (std::size_t at = 1; at + 3 * window <= values.size(); ++at) {
        if (const double level = medianAround(values, at, window); level < best)
            std::tie(best, bestAt) = std::pair(level, at);
    }
    const double start = medianAround(values, 0, 3);
    const double before = medianAround(values, values.size() - 2 * window, window);
    const double latest = medianAround(values, values.size(), window);
    // One that is falling again has recovered, or is the next fold's.
    if (best <= 0 || std::min(before, latest) < std::max(2.5 * best, best + 0.75 * (start - best)) ||
        latest < 0.9 * before)
        return std::nullopt;
    return api::Finding{
        "diverging", Tr::tr("The loss diverges."),
        Tr::tr("%1 was %2 around step %3, and is now %4.", loss.name, roundedText(best, 3),
               loss.steps[bestAt + window / 2], roundedText(latest, 3)),
        Tr::tr("Go back to before the rise with a lower learning rate, a warm-up or gradient clipping.")};
}

std::optional<api::Finding> overfittingOf(const MetricCourse& validation, const MetricCourse& loss)
{
    const bool higherIsBetter = builtInDirection(validation.name) == Better::Higher;
    std::vector<double> errors = validation.values;
    for (double& error : errors)
        error = higherIsBetter ? -error : error;
    const std::size_t count = errors.size();
    if (count < 6 || loss.values.size() < 6)
        return std::nullopt;
    const std::size_t window = std::max<std::size_t>(3, count / 10);
    const auto bestAt = static_cast<std::size_t>(std::ranges::min_element(errors) - errors.begin());
    if (bestAt + window >= count)
        return std::nullopt;

    // The second differences leave a trend out, and so measure the noise.
    std::vector<double> jitters(count - 2);
    for (std::size_t i = 0; i < jitters.size(); ++i)
        jitters[i] = std::abs(errors[i] - 2 * errors[i + 1] + errors[i + 2]);
    const double good = medianAround(errors, bestAt - std::min(bestAt, window / 2), window);
    const double leastRecent =
        *std::min_element(errors.end() - static_cast<std::ptrdiff_t>(window), errors.end());
    if (leastRecent - good <
        std::max((higherIsBetter ? 0.03 : 0.1) * std::abs(good), 1.5 * medianOf(jitters)))
        return std::nullopt;

    // The two may count in different units, such as batches and epochs.
    const std::size_t lossWindow = std::max<std::size_t>(1, loss.values.size() / 12);
    const double lossThen = medianAround(loss.values, bestAt * loss.values.size() / count, lossWindow);
    const double lossNow = medianAround(loss.values, loss.values.size(), lossWindow);
    if (lossNow > lossThen - 0.1 * std::abs(lossThen))
        return std::nullopt;
    return api::Finding{"overfitting", Tr::tr("Validation worsens while training improves."),
                        Tr::tr("Since step %1, %2 went from %3 to %4, and %5 from %6 to %7.",
                               validation.steps[bestAt], validation.name,
                               roundedText(validation.values[bestAt], 3),
                               roundedText(validation.values.back(), 3), loss.name, roundedText(lossThen, 3),
                               roundedText(lossNow, 3)),
                        Tr::tr("Stop and keep the best checkpoint, or add data, dropout or weight decay.")};
}

} // namespace

bool tellsOfLearning(const std::string& metric)
{
    return isTrainingLoss(metric) || isValidationMetric(metric) || isReward(metric);
}

Findings diagnoseLearning(const StepEvidence& evidence)
{
    const MetricCourse* loss = nullptr;
    const MetricCourse* validation = nullptr;
    for (const auto& metric : evidence.metrics) {
        if (isReward(metric.name))
            return {};
        if (isTrainingLoss(metric.name) && (!loss || metric.values.size() > loss->values.size()))
            loss = &metric;
        if (isValidationMetric(metric.name) &&
            (!validation || builtInDirection(metric.name) == Better::Lower))
            validation = &metric;
    }
    auto finding = loss ? divergenceOf(*loss) : std::nullopt;
    if (!finding && loss && validation && evidence.ownCode)
        finding = overfittingOf(*validation, *loss);
    return finding ? Findings{*finding} : Findings();
}

} // namespace trainyard
