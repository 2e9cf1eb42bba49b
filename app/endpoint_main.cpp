#include "workers/serving/jobs.h"

int main(int argc, char** argv)
{
    using namespace trainyard;
    return workerMain(argc, argv,
                      {{"endpoint.serve", serveEndpoint},
                       {"endpoint.llama", runLlamaServer},
                       {"endpoint.monitor", monitorEndpoint},
                       {"endpoint.label", joinLabels},
                       {"endpoint.labelled", writeLabelledRows},
                       {"endpoint.judge", judgeRollout},
                       {"endpoint.replay", replayRequests},
                       {"endpoint.load", measureLoad}});
}
