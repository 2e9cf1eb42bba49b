#pragma once

#include "features/vertex/call.h"

namespace trainyard::vertex {

// What one replica asks for.
struct Machine {
    int cpus = 1;
    double memory = 0;
    int gpus = 0;
    std::string target; // empty for this machine
};

// Looks a MachineSpec up in the table of machine types. Throws for a type that is not there, and for a TPU.
Machine machineFor(const Resources& resources, const Json& spec);
// What this machine can grant to one step.
Machine thisMachine(const Call& call);

} // namespace trainyard::vertex
