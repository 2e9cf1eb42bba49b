#include "workers/kfp/steps.h"

int main(int argc, char** argv)
{
    using namespace trainyard;
    return workerMain(argc, argv,
                      {{"bucket.export", exportToBucket},
                       {"command", runCommandInContainer},
                       {"kfp.component", runComponent},
                       {"kfp.importer", importArtifact}});
}
