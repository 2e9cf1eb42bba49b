#include "workers/evaluation/folds.h"

#include "model_format/entities.h"
#include "model_format/mixing.h"
#include "protocol/metric_lines.h"
#include "workers/evaluation/evaluation_files.h"
#include "workers/statistics/diagrams.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace trainyard {
namespace {

std::size_t countDistinct(const RowHashes& hashes)
{
    return std::unordered_set(hashes.begin(), hashes.end()).size();
}

Strings entityColumnOf(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("train");
    Strings codes;
    for (const auto& [name, type] : readHeader(table).columns()) {
        if ((type == "text" || type == "integer") && lowered(name) != lowered(job.text("target")))
            codes.push_back(name);
    }
    return repeatingEntity(codes, [&](const std::string& name) {
        Labels values = readLabels(table, name);
        const auto rows = std::ssize(values);
        std::erase(values, std::nullopt);
        return ValueCounts{rows, std::ssize(values),
                           std::ssize(std::unordered_set(values.begin(), values.end()))};
    });
}

// Copies of a row stay together, unless the columns have so few values that unrelated rows agree.
RowHashes unitsOfCopies(const RowHashes& contents)
{
    constexpr std::size_t kLeastDistinct = 100;
    if (countDistinct(contents) >= std::max(kLeastDistinct, contents.size() / 5))
        return contents;
    RowHashes units;
    std::unordered_map<std::uint64_t, std::size_t> seen;
    for (const std::uint64_t content : contents)
        units.push_back(mixed(content, seen[content]++));
    return units;
}

// Each unit goes to the fold that has the fewest rows of its class so far.
void dealUnits(Folds& folds, const RowHashes& classes, std::uint64_t seed)
{
    struct Unit {
        std::uint64_t label = UINT64_MAX;
        std::uint64_t chance = 0;
        Places places;
    };
    std::unordered_map<std::uint64_t, std::size_t> numbers;
    std::vector<Unit> units;
    for (std::size_t place = 0; place < folds.units.size(); ++place) {
        const auto [entry, isNew] = numbers.emplace(folds.units[place], units.size());
        Unit& unit =
            isNew ? units.emplace_back(Unit{.chance = mixed(seed, entry->first)}) : units[entry->second];
        unit.label = std::min(unit.label, classes.empty() ? 0 : classes[place]);
        unit.places.push_back(place);
    }
    if (std::ssize(units) < folds.count)
        throw badInput(phrase("%1 folds need at least as many %2, and there are %3.", folds.count,
                              folds.group.empty() ? "rows" : "values of " + join(folds.group), units.size()));
    std::ranges::sort(units, {}, [](const Unit& unit) { return std::pair(unit.label, unit.chance); });
    std::vector<std::pair<std::size_t, std::size_t>> sizes(static_cast<std::size_t>(folds.count));
    for (std::uint64_t label = units.front().label; const Unit& unit : units) {
        if (std::exchange(label, unit.label) != unit.label)
            std::ranges::for_each(sizes, [](auto& size) { size.first = 0; });
        const auto least = std::ranges::min_element(sizes);
        least->first += unit.places.size();
        least->second += unit.places.size();
        for (const std::size_t place : unit.places)
            folds.heldBy[place] = static_cast<int>(least - sizes.begin());
    }
}

// Rows with equal times share a period.
void cutPeriods(Folds& folds, const JobInput& table, const Places& numbers)
{
    const TableColumn column = readHeader(table).requireColumn(folds.time, "`time`");
    if (column.type == "text")
        throw badInput(
            phrase("time: column '%1' holds text, not dates or numbers. Give table.read its `types` and "
                   "`date_format`.",
                   column.name));
    const Numbers times = picked(readNumbers(table, column.name), numbers);
    if (const auto missing = std::ranges::count_if(times, [](double time) { return std::isnan(time); }))
        throw badInput(phrase("time: column '%1' is missing in %2 rows. Drop those with table.filter.",
                              column.name, missing));
    Numbers sorted = times;
    std::ranges::sort(sorted);
    for (std::size_t place = 0; place < times.size(); ++place) {
        const auto same = std::ranges::equal_range(sorted, times[place]);
        const auto middle = same.begin() - sorted.begin() + std::ssize(same) / 2;
        folds.heldBy[place] = static_cast<int>(middle * (folds.count + 1) / std::ssize(times)) - 1;
    }
    for (int period = -1; period < folds.count; ++period) {
        if (!contains(folds.heldBy, period))
            throw badInput(
                phrase("time: column '%1' has too few different values for %2 folds, which take %3 periods.",
                       column.name, folds.count, folds.count + 1));
    }
}

Json spreadOf(Numbers values)
{
    Json spread = {{"values", numbersJson(values)}};
    // A fold without a positive row has no ranking.
    std::erase_if(values, [](double value) { return std::isnan(value); });
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    spread.update({{"mean", encodeNumber(mean)}, {"std", encodeNumber(std::sqrt(squares / (count - 1)))}});
    return spread;
}

// In the table's order.
Predictions pooled(const std::vector<Predictions>& parts)
{
    Predictions all = parts.front().subset({});
    const auto append = [](auto& values, const auto& more) {
        values.insert(values.end(), more.begin(), more.end());
    };
    for (const auto& part : parts) {
        append(all.rows, part.rows);
        for (const auto numbers : {&Predictions::actual, &Predictions::predicted, &Predictions::probabilities,
                                   &Predictions::tokens})
            append(all.*numbers, part.*numbers);
        append(all.expected, part.expected);
        append(all.answers, part.answers);
    }
    Places order = allPlaces(all.size());
    std::ranges::sort(order, {}, [&](std::size_t place) { return all.rows[place]; });
    return all.subset(order);
}

} // namespace

Places Folds::heldPlaces(int fold) const
{
    Places places = allPlaces(heldBy.size());
    std::erase_if(places, [&](std::size_t place) { return heldBy[place] != fold; });
    return places;
}

Places Folds::trainingPlaces(int fold) const
{
    Places places = allPlaces(heldBy.size());
    std::erase_if(places, [&](std::size_t place) {
        return time.empty() ? heldBy[place] == fold : heldBy[place] >= fold;
    });
    return places;
}

Folds assignFolds(const WorkerJob& job, const FoldRows& rows, int count)
{
    const JobInput& table = job.inputs.at("train");
    Folds folds{.count = count, .heldBy = std::vector<int>(rows.numbers.size()), .time = job.text("time")};
    folds.group =
        job.with.contains("group") || !folds.time.empty() ? job.texts("group") : entityColumnOf(job);
    for (auto& name : folds.group)
        name = readHeader(table).requireColumn(name, "`group`").name;
    folds.units = folds.group.empty() ? unitsOfCopies(rows.contents)
                                      : picked(hashRows(table, folds.group), rows.numbers);
    if (folds.time.empty())
        dealUnits(folds, rows.classes, job.option("seed"));
    else
        cutPeriods(folds, table, rows.numbers);
    return folds;
}

void writeFoldEvaluation(const WorkerJob& job, const Folds& folds, std::vector<Predictions> parts)
{
    shareClasses(parts);
    std::erase_if(parts, [](const Predictions& part) { return part.size() == 0; });
    const Strings names = metricNames(parts.front());
    std::vector<Numbers> values(names.size());
    for (const auto& part : parts) {
        for (std::size_t metric = 0; const double value : WeightedMetrics(part, names).ofAllRows())
            values[metric++].push_back(value);
    }
    Json report = {{"count", parts.size()}, {"group", folds.group}, {"time", folds.time}};
    MetricLine line;
    for (std::size_t metric = 0; metric < names.size(); ++metric) {
        const Json& spread = report["metrics"][names[metric]] = spreadOf(values[metric]);
        line.values.emplace_back("cv_" + names[metric], decodeNumber(spread.at("mean")));
        if (parts.size() > 1)
            line.values.emplace_back(phrase("cv_%1_std", names[metric]), decodeNumber(spread.at("std")));
        // One name for any task, for tuning.
        if (names[metric] == "log_loss" || names[metric] == "rmse")
            line.values.emplace_back("cv_loss", decodeNumber(spread.at("mean")));
    }
    writeEvaluation(job, job.inputs.at("train"), pooled(parts), {{"folds", report}});
    MetricWriter().write(line);
}

} // namespace trainyard
