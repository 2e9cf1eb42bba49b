#include "workers/tables/steps.h"

int main(int argc, char** argv)
{
    using namespace trainyard;
    return workerMain(argc, argv,
                      {{"table.read", readTable},
                       {"table.validate", validateTable},
                       {"table.sql", queryTables},
                       {"table.split", splitTable},
                       {"predictions.export", exportPredictions},
                       {"table.export", exportTable},
                       {"preview.rows", readRows},
                       {"preview.columns", describeColumns}});
}
