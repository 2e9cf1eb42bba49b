#include "workers/tables/duck.h"
#include "workers/tables/steps.h"

namespace trainyard {
namespace {

constexpr int kBins = 16;

Json numberHistogram(Duck& duck, const std::string& value)
{
    const std::string finite = phrase("(SELECT %1 AS value FROM source WHERE isfinite(%1))", value);
    const Strings range = duck.query(phrase("SELECT min(value), max(value) FROM %1", finite))[0];
    std::vector<std::int64_t> counts(kBins);
    for (const auto& bin :
         duck.query(phrase("SELECT least(%1, floor(coalesce((value / 2 - low / 2) / nullif(high / 2 - low / "
                           "2, 0), 0) * %2))::INT AS bin, count(*) "
                           "FROM %3, (SELECT min(value) AS low, max(value) AS high FROM %3) GROUP BY bin",
                           kBins - 1, kBins, finite)))
        counts.at(std::stoul(bin[0])) = std::stoll(bin[1]);
    return range[0].empty() ? Json::array() : Json(counts);
}

// Bytes, such as an image's, would fill a cell with escapes.
std::string shownText(const Column& column)
{
    return phrase(column.type == "BLOB" ? "(octet_length(%1) || ' bytes')" : "%1::VARCHAR",
                  sqlName(column.name));
}

Json describeColumn(Duck& duck, const Column& column)
{
    const std::string name = column.type == "BLOB" ? shownText(column) : sqlName(column.name);
    const Strings totals = duck.query(
        phrase("SELECT count(*) - count(%1), min(%1)::VARCHAR, max(%1)::VARCHAR FROM source", name))[0];
    Json description = {
        {"name", column.name}, {"type", column.typeName()}, {"missing", std::stoll(totals[0])}};
    if (column.isNumeric() || column.type == "DATE" || column.type.starts_with("TIMESTAMP")) {
        description.update({{"min", totals[1]}, {"max", totals[2]}});
        description["counts"] =
            numberHistogram(duck, phrase(column.isNumeric() ? "%1::DOUBLE" : "epoch(%1)", name));
        return description;
    }
    description["counts"] = description["labels"] = Json::array();
    for (const auto& row : duck.query(phrase("SELECT left(%1::VARCHAR, 200), count(*) FROM source WHERE %1 "
                                             "IS NOT NULL GROUP BY %1 ORDER BY 2 DESC, 1 LIMIT %2",
                                             name, kBins))) {
        description["labels"].push_back(row[0]);
        description["counts"].push_back(std::stoll(row[1]));
    }
    return description;
}

} // namespace

void readRows(const WorkerJob& job)
{
    Duck duck(job);
    duck.createView("source", job.inputs.at("table"));
    Json page = {{"total", duck.count("SELECT count(*) FROM source")}, {"rows", Json::array()}};
    Strings cells;
    for (const auto& column : duck.columnsOf("source")) {
        page["columns"].push_back({{"name", column.name}, {"type", column.typeName()}});
        cells.push_back(phrase("left(%1, 1000)", shownText(column)));
    }
    for (const auto& row :
         duck.query(phrase("SELECT to_json([%1])::VARCHAR FROM (FROM source LIMIT %2 OFFSET %3)", join(cells),
                           job.text("limit"), job.text("offset"))))
        page["rows"].push_back(Json::parse(row[0]));
    writeFile(job.outputs.at("json"), jsonText(page));
}

void describeColumns(const WorkerJob& job)
{
    Duck duck(job);
    duck.createView("source", job.inputs.at("table"));
    Json columns = Json::array();
    for (const auto& column : duck.columnsOf("source"))
        columns.push_back(describeColumn(duck, column));
    writeFile(job.outputs.at("json"), jsonText(columns));
}

} // namespace trainyard
