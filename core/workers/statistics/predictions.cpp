#include "workers/statistics/predictions.h"

#include "base/error.h"
#include "model_format/categories.h"
#include "model_format/mixing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace trainyard {
namespace {

void renumberClasses(Predictions& version, const Strings& classes, std::size_t known)
{
    Places moved;
    for (const auto& name : version.classes)
        moved.push_back(static_cast<std::size_t>(std::ranges::find(classes, name) - classes.begin()));
    Numbers probabilities(version.probabilities.empty() ? 0 : version.size() * known);
    for (std::size_t place = 0; place < version.size(); ++place) {
        version.actual[place] = static_cast<double>(moved[version.actualClass(place)]);
        version.predicted[place] = static_cast<double>(moved[version.predictedClass(place)]);
        for (std::size_t label = 0; label < version.knownClasses && !probabilities.empty(); ++label)
            probabilities[place * known + moved[label]] = version.probability(place, label);
    }
    version.classes = classes;
    version.knownClasses = known;
    version.probabilities = std::move(probabilities);
}

Numbers errorChanges(const Predictions& baseline, const Predictions& candidate)
{
    constexpr double kShareOfMeanError = 0.1;
    Numbers changes(baseline.size());
    double total = 0;
    for (std::size_t place = 0; place < changes.size(); ++place) {
        const double before = std::abs(baseline.predicted[place] - baseline.actual[place]);
        changes[place] = before - std::abs(candidate.predicted[place] - candidate.actual[place]);
        total += before;
    }
    const double least = kShareOfMeanError * total / static_cast<double>(changes.size());
    std::ranges::replace_if(changes, [&](double change) { return !(std::abs(change) > least); }, 0.0);
    return changes;
}

// An answer that has become right or wrong counts for more than any change of the loss.
Numbers answerChanges(const Predictions& baseline, const Predictions& candidate)
{
    constexpr double kBeyondAnyLoss = 1000;
    Numbers changes = errorChanges(baseline, candidate);
    for (std::size_t place = 0; place < changes.size(); ++place) {
        if (const bool right = candidate.matchesExactly(place); right != baseline.matchesExactly(place))
            changes[place] += right ? kBeyondAnyLoss : -kBeyondAnyLoss;
    }
    return changes;
}

} // namespace

Predictions Predictions::subset(const Places& places) const
{
    Predictions part{target,
                     classes,
                     knownClasses,
                     picked(rows, places),
                     picked(actual, places),
                     picked(predicted, places)};
    part.isLanguage = isLanguage;
    if (isLanguage)
        std::tie(part.expected, part.answers, part.tokens) =
            std::tuple(picked(expected, places), picked(answers, places), picked(tokens, places));
    if (probabilities.empty())
        return part;
    part.probabilities.reserve(places.size() * knownClasses);
    for (const std::size_t place : places) {
        const double* first = &probabilities[place * knownClasses];
        part.probabilities.insert(part.probabilities.end(), first, first + knownClasses);
    }
    return part;
}

void Predictions::decideAt(double threshold)
{
    for (std::size_t place = 0; place < size() && !probabilities.empty(); ++place)
        predicted[place] = probability(place, 1) > threshold ? 1 : 0;
}

Places allPlaces(std::size_t count)
{
    Places places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

Places shuffledPlaces(std::size_t count, std::size_t seed)
{
    Places order = allPlaces(count);
    for (std::size_t place = count; place > 1; --place)
        std::swap(order[place - 1], order[mixed(seed, place) % place]);
    return order;
}

Places samplePlaces(std::size_t count, std::size_t most)
{
    Places places;
    for (std::size_t place = 0; place < count; ++place) {
        if (mixed(place) % (count - place) < most - places.size())
            places.push_back(place);
    }
    return places;
}

void shareClasses(std::vector<Predictions>& versions)
{
    // Each version's classes take the first one's spelling.
    for (auto& version : versions) {
        const Categories own(version.classes);
        Strings respelt = version.classes;
        for (const auto& name : versions.front().classes) {
            if (const auto place = own.find(name);
                place && !contains(versions.front().classes, version.classes[*place]))
                respelt[*place] = name;
        }
        version.classes = std::move(respelt);
    }
    Strings classes;
    const auto add = [&](const std::string& name) {
        if (!contains(classes, name))
            classes.push_back(name);
    };
    for (const auto& version : versions) {
        if (version.isLanguage != versions.front().isLanguage)
            throw badInput("One version is a language model and another is not, so they cannot be compared.");
        if (version.isRegression() != versions.front().isRegression())
            throw badInput(
                "One version predicts a quantity and another a class, so they cannot be compared.");
        std::for_each_n(version.classes.begin(), version.knownClasses, add);
    }
    const std::size_t known = classes.size();
    for (const auto& version : versions)
        std::ranges::for_each(version.classes, add);
    for (auto& version : versions) {
        if (version.classes != classes || version.knownClasses != known)
            renumberClasses(version, classes, known);
    }
}

Numbers rowErrors(const Predictions& predictions)
{
    Numbers errors(predictions.size());
    for (std::size_t place = 0; place < errors.size(); ++place) {
        if (predictions.isLanguage)
            errors[place] = predictions.matchesExactly(place) ? 0 : 1 + predictions.predicted[place];
        else if (predictions.isRegression())
            errors[place] = std::abs(predictions.predicted[place] - predictions.actual[place]);
        else if (predictions.predicted[place] != predictions.actual[place])
            errors[place] = predictions.probabilities.empty()
                                ? 1
                                : 2 - predictions.probability(place, predictions.actualClass(place));
    }
    std::ranges::replace_if(errors, [](double error) { return std::isnan(error); }, HUGE_VAL);
    return errors;
}

Numbers rowChanges(const Predictions& baseline, const Predictions& candidate)
{
    if (baseline.isLanguage)
        return answerChanges(baseline, candidate);
    if (baseline.isRegression())
        return errorChanges(baseline, candidate);
    const bool graded = !baseline.probabilities.empty() && !candidate.probabilities.empty();
    Numbers changes(baseline.size());
    for (std::size_t place = 0; place < changes.size(); ++place) {
        const std::size_t actual = baseline.actualClass(place);
        const bool right = candidate.predictedClass(place) == actual;
        if (right == (baseline.predictedClass(place) == actual))
            continue;
        const double shift =
            graded ? std::abs(candidate.probability(place, actual) - baseline.probability(place, actual)) : 0;
        changes[place] = (right ? 1 : -1) * (1 + (std::isnan(shift) ? 0 : shift));
    }
    return changes;
}

} // namespace trainyard
