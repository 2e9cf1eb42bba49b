#include "workers/agent/agent.h"

int main(int argc, char** argv)
{
    return trainyard::agentMain(argc, argv);
}
