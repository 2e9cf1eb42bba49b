#include "model_format/manifest.h"
#include "workers/runtimes/target.h"
#include "workers/training/steps.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

// Calls `visit` with the number of each row that training learns from.
void forEachExample(const JobInput& table, const Target& target,
                    const std::function<void(std::int64_t)>& visit)
{
    std::int64_t row = 0;
    const auto visitUsable = [&](const RowBatch& rows) {
        for (const float value : encodeTarget(target, rows)) {
            if (!std::isnan(value))
                visit(row);
            ++row;
        }
    };
    forEachBatch(table, visitUsable, target.name);
}

std::pair<Target, DataOrder> recordOf(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("train");
    ModelManifest manifest;
    if (job.inputs.contains("model"))
        manifest = ModelManifest::read(job.inputs.at("model").path);
    else
        manifest.target = fitTarget(table, job);
    std::int64_t examples = 0;
    forEachExample(table, manifest.target, [&](std::int64_t) { ++examples; });
    if (!job.inputs.contains("model"))
        return {manifest.target, {job.option("seed"), examples, job.option("batch_size")}};
    if (!manifest.order)
        throw badInput("This model does not record the order of its batches.");
    if (manifest.order->examples != examples)
        throw badInput(phrase("The model learned from %1 rows, but %2 has %3.", manifest.order->examples,
                              table.label, examples));
    return {manifest.target, *manifest.order};
}

} // namespace

void findBatchRows(const WorkerJob& job)
{
    const std::int64_t step = parseInteger(job.text("step")).value_or(0);
    if (step < 1)
        throw badInput("`step` must be a whole number of at least 1.");
    const JobInput& table = job.inputs.at("train");
    const auto [target, order] = recordOf(job);
    std::vector<std::int64_t> examples(static_cast<std::size_t>(order.sizeOfBatch(step - 1)));
    for (std::int64_t place = 0; auto& example : examples)
        example = order.example(step - 1, place++);
    std::ranges::sort(examples);

    std::vector<std::int64_t> numbers;
    std::int64_t example = 0;
    forEachExample(table, target, [&](std::int64_t row) {
        if (std::ranges::binary_search(examples, example++))
            numbers.push_back(row);
    });
    const RowBatch rows = readRows(table, numbers);
    Json json = {{"step", step}, {"rows", numbers}};
    for (const auto& [name, type] : rows.columns()) {
        if (type.empty() || type == "bytes")
            continue;
        json["columns"].push_back(name);
        std::size_t row = 0;
        for (const auto& value : rows.labels(name))
            json["values"][row++].push_back(value ? Json(*value) : Json());
    }
    writeFile(job.outputs.at("json"), jsonText(json));
}

} // namespace trainyard
