#include "models/predictor.h"
#include "models/steps.h"

namespace trainyard {

void predictTable(const WorkerJob& job)
{
    const Predictor predictor(job.inputs.at("model").path, job.threads);
    ParquetWriter writer(job.outputs.at("predictions"));
    forEachBatch(job.inputs.at("table"),
                 [&](const RowBatch& rows) { writer.append(predictor.columnsFor(predictor.predict(rows))); });
    writer.close();
}

} // namespace trainyard
