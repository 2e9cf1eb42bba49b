#include "protocol/worker_job.h"

int main(int argc, char** argv)
{
    return trainyard::workerMain(argc, argv, {});
}
