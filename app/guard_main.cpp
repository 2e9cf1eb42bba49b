#include "workers/guard/port_guard.h"

int main(int /*argc*/, char** argv)
{
    return trainyard::runGuarded(argv + 1);
}
