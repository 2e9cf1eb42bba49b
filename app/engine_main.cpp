#include "server/engine_service.h"

int main(int argc, char** argv)
{
    return trainyard::engineMain(argc, argv);
}
