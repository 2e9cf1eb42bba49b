#include "workers/tables/steps.h"

namespace trainyard {

std::map<std::string, WorkerStep> tableSteps()
{
    return {{"table.read", readTable},    {"table.validate", validateTable},  {"table.sql", queryTables},
            {"table.filter", filterRows}, {"table.select", selectColumns},    {"table.derive", deriveColumns},
            {"table.join", joinTables},   {"table.aggregate", aggregateRows}, {"table.split", splitTable}};
}

} // namespace trainyard
