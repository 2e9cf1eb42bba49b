#include "workers/evaluation/steps.h"
#include "workers/export/steps.h"
#include "workers/runtimes/steps.h"
#include "workers/training/steps.h"

int main(int argc, char** argv)
{
    using namespace trainyard;
    return workerMain(argc, argv,
                      {{"images.read", readImages},
                       {"train.network", trainNetwork},
                       {"train.images", trainNetwork},
                       {"train.trees", trainTrees},
                       {"finetune.text", fineTune},
                       {"finetune.images", fineTune},
                       {"finetune.language", fineTune},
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
