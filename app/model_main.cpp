#include "models/steps.h"

int main(int argc, char** argv)
{
    using namespace trainyard;
    return workerMain(argc, argv,
                      {{"train.network", trainNetwork},
                       {"model.evaluate", evaluateModel},
                       {"model.predict", predictTable}});
}
