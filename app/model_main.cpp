#include "models/steps.h"

int main(int argc, char** argv)
{
    using namespace trainyard;
    return workerMain(argc, argv,
                      {{"images.read", readImages},
                       {"train.network", trainNetwork},
                       {"train.images", trainNetwork},
                       {"train.trees", trainTrees},
                       {"model.evaluate", evaluateModel},
                       {"model.predict", predictTable},
                       {"batch.rows", findBatchRows},
                       {"nccl.check", checkNccl}});
}
