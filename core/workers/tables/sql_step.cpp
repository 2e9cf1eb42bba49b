#include "protocol/table_files.h"
#include "workers/tables/duck.h"
#include "workers/tables/steps.h"

namespace trainyard {

void queryTables(const WorkerJob& job)
{
    Duck duck(job);
    Strings readable{sqlText(job.outputs.at("table"))};
    for (const auto& [name, input] : job.inputs) {
        duck.createView(name, input);
        readable.push_back(sqlText(rowsFileOf(input.path).native()));
    }
    // A file that the query read by itself would be missing from the cache key, and could go stale unnoticed.
    duck.execute(
        phrase("SET allowed_directories = [%1]; SET allowed_paths = [%2]; SET enable_external_access = false",
               sqlText(fs::current_path().native()), join(readable)));
    duck.execute("SET lock_configuration = true");

    const Json& query = job.option("query");
    try {
        duck.executeBound("CREATE TABLE \"query result\" AS " + query.at("text").get<std::string>(),
                          query.at("values"));
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with("Permission Error"))
            throw badInput(
                "A query can read only the step's inputs. Bring the file in with a table.read step.");
        throw;
    }
    writeResult(duck, "FROM \"query result\"", job);
}

} // namespace trainyard
