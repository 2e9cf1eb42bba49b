#include "workers/training/feature_fitting.h"

#include "model_format/categories.h"
#include "workers/runtimes/suspect_columns.h"
#include "workers/statistics/moments.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace trainyard {
namespace {

// Empty where floats tell the sorted numbers apart, as they do not 20240111 and 20240112.
Numbers cutsBetween(const Numbers& sorted)
{
    constexpr std::size_t kMostCuts = 1024;
    Numbers levels = sorted;
    // Sums differ by rounding alone.
    const auto alike = [](double one, double next) { return next - one <= 1e-15 * std::abs(next); };
    levels.erase(std::ranges::unique(levels, alike).begin(), levels.end());
    if (levels.size() > kMostCuts) {
        levels.clear();
        for (std::size_t level = 0; level < kMostCuts; ++level)
            levels.push_back(sorted[level * sorted.size() / kMostCuts]);
        levels.erase(std::ranges::unique(levels, alike).begin(), levels.end());
    }
    if (std::ranges::adjacent_find(levels, {}, [](double level) { return static_cast<float>(level); }) ==
        levels.end())
        return {};
    Numbers cuts(levels.size() - 1);
    std::transform(levels.begin(), levels.end() - 1, levels.begin() + 1, cuts.begin(),
                   [](double one, double next) { return std::midpoint(one, next); });
    return cuts;
}

void fitNumbers(Feature& feature, Numbers values, ModelKind kind)
{
    feature.flagsMissing = std::erase_if(values, [](double value) { return !std::isfinite(value); }) > 0;
    if (values.empty())
        return;
    Moments moments;
    for (const double value : values)
        moments.add(value);
    feature.mean = moments.mean();
    feature.scale = moments.scale();
    std::ranges::sort(values);
    feature.fill = std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
    // An ensemble takes the weekday and the month from a date's value.
    if (kind == ModelKind::Trees || (kind == ModelKind::Ensemble && !feature.isTime()))
        feature.cuts = cutsBetween(values);
    if (feature.notation.percent == Percent::Unknown && feature.type == "number" && moments.areShares())
        feature.notation.percent = Percent::Fraction;
}

void fitCategories(Feature& feature, const Labels& values, std::size_t limit)
{
    std::map<std::string, std::size_t> counts;
    for (const auto& value : values) {
        if (value)
            ++counts[*value];
        else
            feature.flagsMissing = true;
    }
    const Strings distinct = keysOf(counts);
    // A value seen once can only be memorised.
    std::erase_if(counts, [](const auto& entry) { return entry.second < 2; });
    feature.categories = keysOf(counts);
    std::ranges::stable_sort(feature.categories, std::greater(),
                             [&](const auto& name) { return counts.at(name); });
    if (counts.empty()) {
        logWarning(
            phrase("No value of column '%1' occurs twice, so it teaches the model nothing.", feature.name));
    } else if (counts.size() > limit) {
        feature.categories.resize(limit);
        logWarning(
            phrase("Column '%1' has %2 different values; the commonest %3 are used (`max_categories`).",
                   feature.name, distinct.size(), limit));
    }
    const Categories known(feature.categories);
    std::ranges::copy_if(distinct, std::back_inserter(feature.others), [&](const std::string& value) {
        const auto place = known.find(value);
        return place && feature.categories[*place] != value;
    });
}

void warnIfNumbersAreText(const Feature& feature, const Labels& values)
{
    // Zeros in front mark a code.
    const auto numeric = std::ranges::count_if(values, [](const auto& text) {
        return text && parseNumber(*text) &&
               !(text->size() > 1 && text->starts_with('0') && parseInteger(*text));
    });
    // With many words among them, they are codes.
    if (numeric * 10 > 9 * std::ranges::count_if(values, [](const auto& text) { return text.has_value(); })) {
        logWarning(
            phrase("Column '%1' is text but holds mostly numbers, and is used as a category. Cast it in an "
                   "earlier step, or list it under `categorical` to confirm.",
                   feature.name));
    }
}

Feature fitFeature(Feature feature, const RowBatch& rows, ModelKind kind, const WorkerJob& job)
{
    // XGBoost would keep a byte for each of a row's unlit inputs.
    constexpr std::size_t kMostDenseCategories = 100;
    if (feature.categorical)
        fitCategories(feature, rows.labels(feature.name), job.option("max_categories"));
    else
        fitNumbers(feature, rows.numbers(feature.name), kind);
    feature.required = !feature.flagsMissing;
    feature.sparse = kind == ModelKind::Trees && feature.categories.size() > kMostDenseCategories;
    return feature;
}

void requireLearnable(const TableColumn& column)
{
    if (column.type == "bytes")
        throw badInput(
            phrase("Column '%1' holds bytes. Learn from images with train.images, or list it under `ignore`.",
                   column.name));
    if (column.type.empty())
        throw badInput(phrase("Column '%1' holds neither numbers, text nor dates. List it under `ignore`.",
                              column.name));
}

} // namespace

void fitFeatures(const JobInput& table, ModelManifest& manifest, const WorkerJob& job)
{
    const RowBatch rows = readSample(table);
    const std::string& target = manifest.target.name;
    const auto named = [&](std::string_view option) {
        std::set<std::string> names;
        for (const auto& name : job.texts(option))
            names.insert(rows.requireColumn(name, phrase("`%1`", option)).name);
        return names;
    };
    const auto chosen = named("features");
    const auto ignored = named("ignore");
    const auto categorical = named("categorical");
    if (chosen.contains(target))
        throw badInput(phrase("`features` lists the target, '%1'.", target));

    Notations notations = readNotations(table);
    const LeakFinder leaks(rows, manifest.target);
    Features& features = manifest.features;
    Strings leftOut;
    for (const auto& column : rows.columns()) {
        const auto& [name, type] = column;
        if (name == target || ignored.contains(name) || (!chosen.empty() && !chosen.contains(name)))
            continue;
        requireLearnable(column);
        if (const std::string fault = leaks.faultOf(column); !fault.empty()) {
            if (!chosen.contains(name) && !categorical.contains(name)) {
                logWarning(
                    phrase("Column '%1' %2, so it is left out. To learn from it, list it under `features`.",
                           name, fault));
                leftOut.push_back(phrase(" '%1' %2.", name, fault));
                manifest.leftOut.push_back(name);
                continue;
            }
            logWarning(
                phrase("Column '%1' %2. It is used because it is listed, and may make the scores too good.",
                       name, fault));
        }
        Feature feature = fitFeature({.name = name,
                                      .type = type,
                                      .categorical = type == "text" || categorical.contains(name),
                                      .notation = notations[lowered(name)]},
                                     rows, manifest.kind, job);
        if (type == "text" && !categorical.contains(name))
            warnIfNumbersAreText(feature, rows.labels(name));
        if (feature.width() > 0)
            features.push_back(std::move(feature));
    }
    if (features.empty())
        throw badInput(phrase("No column is left to learn from.%1%2", shortened(join(leftOut, ""), 400),
                              leftOut.empty() ? "" : " List under `features` what is to be used anyway."));
}

} // namespace trainyard
