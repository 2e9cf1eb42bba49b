#include "model_format/manifest.h"
#include "workers/runtimes/parquet_table.h"
#include "workers/statistics/moments.h"
#include "workers/training/ranks/process_layout.h"
#include "workers/training/steps.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

// Its categories or its usual value serve the window's forms and an endpoint's drift checks.
void describeValues(Feature& feature, const RowBatch& rows)
{
    constexpr std::size_t kMostCategories = 100;
    if (feature.isText()) {
        std::set<std::string> distinct;
        for (const auto& label : rows.labels(feature.name)) {
            if (label && distinct.size() <= kMostCategories)
                distinct.insert(*label);
        }
        feature.categorical =
            !distinct.empty() && distinct.size() <= std::min(kMostCategories, rows.size() / 4);
        if (feature.categorical)
            feature.categories.assign(distinct.begin(), distinct.end());
        return;
    }
    Numbers values = rows.numbers(feature.name);
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty())
        return;
    Moments moments;
    for (const double value : values)
        moments.add(value);
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    std::tie(feature.fill, feature.mean, feature.scale) =
        std::tuple(values[values.size() / 2], moments.mean(), moments.scale());
}

ModelManifest rawSignature(const ModelManifest& trained, const JobInput& table, const Derivations& ofTable)
{
    const RowBatch rows = readSample(table);
    ModelManifest raw{.kind = ModelKind::Prepared,
                      .target = trained.target,
                      .leftOut = trained.leftOut,
                      .derivations = trained.derivations};
    std::ranges::copy_if(trained.features, std::back_inserter(raw.features),
                         [&](const Feature& feature) { return !ofTable.find(feature.name); });
    for (const auto& feature : trained.features) {
        const Derivation* derivation = ofTable.find(feature.name);
        for (const auto& source : derivation ? derivation->sources : std::vector<SourceColumn>()) {
            if (std::ranges::any_of(raw.features, [&](const Feature& known) {
                    return lowered(known.name) == lowered(source.name);
                }))
                continue;
            Feature& input = raw.features.emplace_back(foreignFeature(source.name, source.type));
            input.notation = Notation::fromJson(source.notation);
            if (rows.findColumn(source.name) && !ofTable.find(source.name))
                describeValues(input, rows);
            if (!source.suppliedBy.empty())
                raw.derivations.supplied[lowered(source.name)] = {source.suppliedBy};
            if (lowered(source.name) == lowered(trained.target.name))
                logWarning(
                    phrase("Column '%1' is derived from the target, so the scores are too good, and callers "
                           "would have to send the answer. List it under `ignore`.",
                           feature.name));
        }
    }
    return raw;
}

} // namespace

void addDerivations(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("train");
    const Derivations ofTable = readDerivations(table);
    if (ofTable.empty() || ProcessLayout::fromEnvironment().rank != 0)
        return;
    const fs::path folder = job.outputs.at("model");
    ModelManifest trained = ModelManifest::read(folder);
    Strings names;
    for (const auto& feature : trained.features)
        names.push_back(feature.name);
    const Strings derived = keysOf(ofTable.only(names).derived);
    names.push_back(trained.target.name);
    trained.derivations = ofTable.only(names);
    trained.write(folder);
    const ModelManifest raw = derived.empty() ? ModelManifest() : rawSignature(trained, table, ofTable);
    if (raw.features.empty())
        return;

    const std::vector<fs::path> files{fs::directory_iterator(folder), {}};
    fs::create_directory(folder / kTrainedModelFolder);
    for (const auto& file : files)
        fs::rename(file, folder / kTrainedModelFolder / file.filename());
    raw.write(folder);
    logLine(phrase("The model takes raw rows, and derives %1 itself.", join(derived)));
}

} // namespace trainyard
