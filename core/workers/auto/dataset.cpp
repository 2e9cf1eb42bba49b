#include "workers/auto/dataset.h"

#include "base/clock.h"
#include "model_format/mixing.h"
#include "workers/runtimes/table_encoding.h"
#include "workers/runtimes/target.h"
#include "workers/training/examples.h"
#include "workers/training/feature_fitting.h"

#include <cmath>

namespace trainyard {
namespace {

struct OutOfTime {};

// Returns how many of them have no target.
std::size_t append(Dataset& data, const RowCodec& codec, const RowBatch& rows, const Places& numbers)
{
    const std::string encoded = encodeRows(data.manifest, codec, rows);
    const std::size_t bytes = data.manifest.encodedBytes();
    const std::vector<float> targets = encodeTarget(data.target(), rows);
    const Numbers actual = meaningsOf(ValueCodec(data.target().asFeature()), rows);
    const std::size_t before = data.size();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (std::isnan(targets[row]))
            continue;
        const std::string_view cells = std::string_view(encoded).substr(row * bytes, bytes);
        data.cells.resize(data.cells.size() + data.features());
        cells.copy(reinterpret_cast<char*>(&data.cells[data.size() * data.features()]), bytes);
        data.targets.push_back(targets[row]);
        data.actual.push_back(actual[row]);
        data.rows.numbers.push_back(numbers[row]);
        data.rows.contents.push_back(
            mixed(std::hash<std::string_view>()(cells), std::hash<float>()(targets[row])));
        if (!data.target().isRegression())
            data.rows.classes.push_back(static_cast<std::uint64_t>(targets[row]));
    }
    return rows.size() - (data.size() - before);
}

} // namespace

Dataset Dataset::load(const WorkerJob& job, double mostCells, double deadline)
{
    const JobInput& table = job.inputs.at("train");
    Dataset data{{.kind = ModelKind::Ensemble, .target = fitTarget(table, job)}};
    fitFeatures(table, data.manifest, job);
    const RowCodec codec(data.manifest);
    const std::size_t all = countRows(table);
    const double share = mostCells / static_cast<double>(all * (data.features() + data.target().width()));
    std::size_t seen = 0;
    std::size_t unusable = 0;
    try {
        forEachBatch(table, [&](const RowBatch& rows) {
            constexpr std::size_t kEnoughRows = 50'000;
            if (data.size() > kEnoughRows && now() > deadline)
                throw OutOfTime();
            std::vector<std::int64_t> places;
            Places numbers;
            for (std::size_t row = 0; row < rows.size(); ++row, ++seen) {
                if (share < 1 && static_cast<double>(mixed(seen)) >= share * 0x1p64)
                    continue;
                places.push_back(static_cast<std::int64_t>(row));
                numbers.push_back(seen);
            }
            unusable += append(data, codec, share < 1 ? rows.subset(places) : rows, numbers);
        });
    } catch (const OutOfTime&) {
        logWarning(phrase("There was time to read only the first %1 of the %2 rows. Raise `time_limit`.",
                          seen, all));
    }
    if (share < 1)
        logWarning(phrase("The model learns from a sample of %1 of the %2 rows, since more would not fit in "
                          "`time_limit` or in the memory.",
                          data.size(), all));
    std::vector<std::int64_t> counts(data.target().classes.size());
    for (const std::uint64_t label : data.rows.classes)
        ++counts[label];
    warnOfUnusableTargets(data.target(), counts, "train", unusable, data.size() + unusable);
    return data;
}

std::vector<float> Dataset::cellsAt(const Places& places) const
{
    std::vector<float> chosen;
    chosen.reserve(places.size() * features());
    for (const std::size_t place : places)
        chosen.insert(chosen.end(), row(place), row(place) + features());
    return chosen;
}

} // namespace trainyard
