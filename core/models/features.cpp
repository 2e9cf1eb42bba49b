#include "models/features.h"

#include "models/feature_coding.h"
#include "models/suspect_columns.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <unordered_map>

namespace trainyard {
namespace {

void fitNumbers(Feature& feature, Numbers values)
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
    const std::size_t distinct = counts.size();
    // A value seen once can only be memorised.
    std::erase_if(counts, [](const auto& entry) { return entry.second < 2; });
    feature.categories = keysOf(counts);
    std::ranges::stable_sort(feature.categories, std::greater(),
                             [&](const auto& name) { return counts.at(name); });
    if (counts.empty()) {
        logWarning(
            phrase("No value of column '%1' occurs twice, so it looks like an identifier and teaches the "
                   "model nothing. List it under `ignore`.",
                   feature.name));
    } else if (counts.size() > limit) {
        feature.categories.resize(limit);
        logWarning(
            phrase("Column '%1' has %2 different values; the commonest %3 are used (`max_categories`).",
                   feature.name, distinct, limit));
    }
}

void warnIfNumbersAreText(const Feature& feature, const Labels& values)
{
    // Zeros in front mark a code.
    const auto numeric = std::ranges::count_if(values, [](const auto& text) {
        return text && parseNumber(*text) &&
               !(text->size() > 1 && text->starts_with('0') && parseInteger(*text));
    });
    if (numeric * 2 > std::ranges::count_if(values, [](const auto& text) { return text.has_value(); })) {
        logWarning(
            phrase("Column '%1' is text but holds mostly numbers, and is used as a category. Cast it in an "
                   "earlier step, or list it under `categorical` to confirm.",
                   feature.name));
    }
}

void encodeNumbers(const Feature& feature, const Numbers& values, NumberCoding coding, std::span<float> cell,
                   std::size_t stride)
{
    for (std::size_t row = 0; row < values.size(); ++row)
        encodeNumber(feature, values[row], coding, &cell[row * stride]);
}

void encodeCategories(const Feature& feature, const Labels& values, std::span<float> cell, std::size_t stride)
{
    std::unordered_map<std::string_view, std::size_t> places;
    for (const auto& category : feature.categories)
        places.emplace(category, places.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (const auto& value = values[row]) {
            if (const auto place = places.find(*value); place != places.end())
                cell[row * stride + place->second] = 1;
        } else {
            encodeMissingCategory(feature, &cell[row * stride]);
        }
    }
}

} // namespace

void Moments::add(double value)
{
    const double offset = value - m_mean;
    m_mean += offset / static_cast<double>(++m_count);
    m_squares += offset * (value - m_mean);
}

double Moments::scale() const
{
    const double deviation = std::sqrt(m_squares / static_cast<double>(m_count));
    return deviation > 1e-12 * std::abs(m_mean) ? deviation : 1;
}

Features fitFeatures(const RowBatch& rows, const Target& predicted, const WorkerJob& job)
{
    const std::string& target = predicted.name;
    const auto named = [&](std::string_view option) {
        Strings names;
        for (const auto& name : job.texts(option))
            names.push_back(rows.requireColumn(name, phrase("`%1`", option)).name);
        return names;
    };
    const Strings chosen = named("features");
    const Strings ignored = named("ignore");
    const Strings categorical = named("categorical");
    if (contains(chosen, target))
        throw badInput(phrase("`features` lists the target, '%1'.", target));

    Features features;
    for (const auto& [name, type] : rows.columns()) {
        if (name == target || contains(ignored, name) || (!chosen.empty() && !contains(chosen, name)))
            continue;
        if (type == "bytes")
            throw badInput(phrase(
                "Column '%1' holds bytes. Learn from images with train.images, or list it under `ignore`.",
                name));
        if (type.empty())
            throw badInput(
                phrase("Column '%1' holds neither numbers, text nor dates. List it under `ignore`.", name));
        Feature feature{name, type, type == "text" || contains(categorical, name)};
        if (feature.categorical)
            fitCategories(feature, rows.labels(name), job.option("max_categories"));
        else
            fitNumbers(feature, rows.numbers(name));
        if (type == "text" && !contains(categorical, name))
            warnIfNumbersAreText(feature, rows.labels(name));
        if (feature.width() > 0)
            features.push_back(std::move(feature));
    }
    if (features.empty())
        throw badInput("No column is left to learn from.");
    warnOfSuspectColumns(rows, features, predicted);
    return features;
}

std::vector<float> encodeFeatures(const Features& features, const RowBatch& rows, NumberCoding coding)
{
    const std::size_t stride = inputWidth(features);
    std::vector<float> matrix(rows.size() * stride);
    std::size_t offset = 0;
    for (const auto& feature : features) {
        const auto first = std::span(matrix).subspan(std::min(offset, matrix.size()));
        if (feature.categorical)
            encodeCategories(feature, rows.labels(feature.name), first, stride);
        else
            encodeNumbers(feature, rows.numbers(feature.name), coding, first, stride);
        offset += feature.width();
    }
    return matrix;
}

} // namespace trainyard
