#include "workers/auto/steps.h"
#include "workers/evaluation/steps.h"
#include "workers/export/steps.h"
#include "workers/runtimes/steps.h"
#include "workers/training/steps.h"

namespace {

using namespace trainyard;

template <WorkerStep train>
void trainer(const WorkerJob& job)
{
    if (job.with.contains("folds"))
        crossValidate(job, train);
    train(job);
    addDerivations(job);
}

} // namespace

int main(int argc, char** argv)
{
    return workerMain(argc, argv,
                      {{"images.read", readImages},
                       {"train.network", trainer<trainNetwork>},
                       {"train.images", trainer<trainNetwork>},
                       {"train.trees", trainer<trainTrees>},
                       {"train.auto", trainEnsemble},
                       {"finetune.text", trainer<fineTune>},
                       {"finetune.images", trainer<fineTune>},
                       {"finetune.language", trainer<fineTune>},
                       {"model.evaluate", evaluateModel},
                       {"model.predict", predictTable},
                       {"model.serve", serveModel},
                       {"model.describe", describeModel},
                       {"model.profile", profileTable},
                       {"predictions.evaluate", evaluatePredictions},
                       {"comparison.summary", compareVersions},
                       {"comparison.rows", listComparedRows},
                       {"comparison.slices", compareSlices},
                       {"comparison.importance", measureImportance},
                       {"comparison.explanation", explainPrediction},
                       {"comparison.latency", measureLatency},
                       {"onnx.export", exportOnnxFile},
                       {"batch.rows", findBatchRows},
                       {"compute.check", checkCompute}});
}
