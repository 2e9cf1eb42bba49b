#include "store/project_store.h"

namespace trainyard {

std::vector<api::ProjectSummary> storedProjects(Database& database)
{
    std::vector<api::ProjectSummary> projects;
    std::map<std::string, std::size_t> places;
    for (auto row = database.query("SELECT project, count(*), max(started) FROM runs WHERE NOT deleted AND "
                                   "project != '' GROUP BY project ORDER BY project COLLATE NOCASE");
         row.next();) {
        places[row.text(0)] = projects.size();
        projects.push_back({row.text(0), row.integer(1), row.number(2)});
    }
    const auto collect = [&](const std::string& sql, Strings api::ProjectSummary::* names) {
        for (auto row = database.query(phrase(sql, kProjectModels)); row.next();) {
            if (const auto place = places.find(row.text(0)); place != places.end())
                (projects[place->second].*names).push_back(row.text(1));
        }
    };
    collect("%1 ORDER BY 2", &api::ProjectSummary::models);
    collect("SELECT DISTINCT own.project, endpoints.name FROM (%1) own, endpoints, json_each(traffic) share "
            "WHERE instr((share.value ->> 'model') || '@', own.model || '@') = 1 ORDER BY 2",
            &api::ProjectSummary::endpoints);
    return projects;
}

} // namespace trainyard
