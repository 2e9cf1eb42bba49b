#include "workers/tables/steps.h"

int main(int argc, char** argv)
{
    using namespace trainyard;
    auto steps = tableSteps();
    steps.insert({{"predictions.export", exportPredictions},
                  {"table.export", exportTable},
                  {"preview.rows", readRows},
                  {"preview.columns", describeColumns},
                  {"preview.steps", previewSteps}});
    return workerMain(argc, argv, steps);
}
