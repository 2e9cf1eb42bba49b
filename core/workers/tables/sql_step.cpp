#include "workers/sql/duck.h"
#include "workers/tables/steps.h"

namespace trainyard {

void queryTables(const WorkerJob& job)
{
    Duck duck(job);
    duck.openInputs(job);
    const Json& query = job.option("query");
    duck.executeBound("CREATE TABLE \"query result\" AS " + query.at("text").get<std::string>(),
                      query.at("values"));
    for (const auto& column : keysOf(duck.derivations().derived))
        duck.derivations().markSupplied(column, job.uses);
    writeResult(duck, "FROM \"query result\"", job);
}

} // namespace trainyard
