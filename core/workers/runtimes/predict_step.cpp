#include "workers/runtimes/gpu.h"
#include "workers/runtimes/predictor.h"
#include "workers/runtimes/prepared_tables.h"
#include "workers/runtimes/steps.h"

namespace trainyard {

void predictTable(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("table");
    const Predictor predictor(modelForTable(job.inputs.at("model").path, table), job.threads, hasGpuGrant());
    const std::optional<double> threshold = parseNumber(job.text("threshold"));
    if (threshold && predictor.target().task() != "binary")
        throw badInput("`threshold` is for models that give the probabilities of two classes.");
    const RowBatch header = readHeader(table);
    Strings kept;
    for (const auto& name : job.texts("keep"))
        kept.push_back(header.requireColumn(name, "`keep`").name);
    if (job.option("keep_all") == true) {
        kept.clear();
        for (const auto& column : header.columns())
            kept.push_back(column.name);
    }
    for (const auto& added : predictor.columnsFor({})) {
        if (const auto own = header.findColumn(added.name); own && contains(kept, own->name)) {
            throw badInput(phrase("%1 has a column '%2' already. Rename it, or list the others under `keep`.",
                                  table.label, own->name));
        }
    }
    ParquetWriter writer(job.outputs.at("predictions"));
    Surprises surprises;
    std::int64_t count = 0;
    forEachBatch(table, [&](const RowBatch& rows) {
        writer.append(predictor.columnsFor(predictor.predict(rows, &surprises), threshold), &rows, kept);
        count += static_cast<std::int64_t>(rows.size());
    });
    writer.close();
    std::ranges::for_each(surprises.sentences(count), logWarning);
}

} // namespace trainyard
