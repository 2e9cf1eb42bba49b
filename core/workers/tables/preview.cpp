#include "workers/tables/preview.h"

#include "model_format/categories.h"
#include "workers/tables/steps.h"

#include <cmath>

namespace trainyard {
namespace {

constexpr int kBins = 16;

// Bytes, such as an image's, would fill a cell with escapes.
std::string shownText(const Column& column)
{
    return phrase(column.type == "BLOB" ? "(octet_length(%1) || ' bytes')" : "%1::VARCHAR",
                  sqlName(column.name));
}

// The target as numbers: its value, or for each of its commonest classes whether the row has it.
struct TargetMeasures {
    std::string name;
    std::string label; // the class that the first measure is about
    Strings sql;
};

TargetMeasures measuresOf(Duck& duck, const Column& target)
{
    constexpr std::size_t kMostClasses = 10;
    const std::string name = sqlName(target.name);
    auto classes =
        duck.query(phrase("SELECT %1, count(*) FROM source WHERE %2 IS NOT NULL GROUP BY 1 ORDER BY "
                          "2 DESC, 1 LIMIT %3",
                          shownText(target), name, kMostClasses));
    if (target.isNumeric() && classes.size() > 2)
        return {target.name, {}, {phrase("if(isfinite(%1::DOUBLE), %1::DOUBLE, NULL)", name)}};
    if (classes.size() == 2 && positiveOf({classes[0][0], classes[1][0]},
                                          {std::stoll(classes[0][1]), std::stoll(classes[1][1])}) == 1)
        std::swap(classes[0], classes[1]);
    TargetMeasures measures{target.name, classes.empty() ? "" : classes[0][0]};
    for (const auto& row : classes)
        measures.sql.push_back(phrase("(%1 = %2)::INT", shownText(target), sqlText(row[0])));
    return measures;
}

// Adds the target's mean in each bin, and the share of its variance that the bins explain beyond chance.
void addRelation(Duck& duck, const std::string& bin, const TargetMeasures& target, Json& description)
{
    Strings within;
    Strings overall;
    for (const auto& measure : target.sql) {
        within.push_back(phrase("coalesce(var_pop(%1), 0)", measure));
        overall.push_back(phrase("var_pop(%1)", measure));
    }
    Json means(description.at("counts").size(), nullptr);
    double rows = 0;
    double unexplained = 0;
    const auto groups =
        duck.query(phrase("SELECT %1, count(%2), avg(%2), %3 FROM source WHERE %2 IS NOT NULL GROUP BY 1",
                          bin, target.sql.front(), join(within, " + ")));
    for (const auto& group : groups) {
        if (const auto index = parseInteger(group[0]); index && *index >= 0 && *index < std::ssize(means))
            means[static_cast<std::size_t>(*index)] = parseNumber(group[2]).value_or(0);
        rows += parseNumber(group[1]).value_or(0);
        unexplained += parseNumber(group[1]).value_or(0) * parseNumber(group[3]).value_or(0);
    }
    const double variance =
        parseNumber(duck.query(phrase("SELECT %1 FROM source", join(overall, " + ")))[0][0]).value_or(0);
    const double freedom = rows - static_cast<double>(groups.size());
    if (variance > 0 && freedom > 0)
        description["relation"] = {
            {"strength", std::max(0.0, 1 - unexplained / freedom / (variance * rows / (rows - 1)))},
            {"label", target.label},
            {"means", means}};
}

// These add the histogram, and return the SQL for a row's bin. That is NULL for a missing value.
std::string addNumberBins(Duck& duck, const std::string& value, Json& description)
{
    const Strings range = duck.query(
        phrase("SELECT min(%1) / 2, max(%1) / 2 - min(%1) / 2 FROM source WHERE isfinite(%1)", value))[0];
    description["counts"] = Json::array();
    if (range[0].empty())
        return "NULL";
    const std::string bin = phrase("if(isfinite(%1), least(%2, floor(coalesce((%1 / 2 - %4::DOUBLE) / "
                                   "nullif(%5::DOUBLE, 0), 0) * %3))::INT, NULL)",
                                   value, kBins - 1, kBins, sqlText(range[0]), sqlText(range[1]));
    std::vector<std::int64_t> counts(kBins);
    for (const auto& row :
         duck.query(phrase("SELECT %1, count(*) FROM source WHERE isfinite(%2) GROUP BY 1", bin, value)))
        counts.at(std::stoul(row[0])) = std::stoll(row[1]);
    description["counts"] = counts;
    return bin;
}

std::string addLabelBins(Duck& duck, const std::string& value, Json& description)
{
    description["counts"] = description["labels"] = Json::array();
    std::string cases;
    for (const auto& row : duck.query(phrase("SELECT left(%1::VARCHAR, 200), count(*) FROM source WHERE %1 "
                                             "IS NOT NULL GROUP BY %1 ORDER BY 2 DESC, 1 LIMIT %2",
                                             value, kBins))) {
        cases +=
            phrase(" WHEN %1::VARCHAR = %2 THEN %3", value, sqlText(row[0]), description["labels"].size());
        description["labels"].push_back(row[0]);
        description["counts"].push_back(std::stoll(row[1]));
    }
    return phrase("CASE WHEN %1 IS NULL THEN NULL%2 ELSE -1 END", value, cases);
}

Json describeColumn(Duck& duck, const Column& column, const TargetMeasures& target)
{
    const std::string name = column.type == "BLOB" ? shownText(column) : sqlName(column.name);
    const Strings totals = duck.query(
        phrase("SELECT count(*) - count(%1), min(%1)::VARCHAR, max(%1)::VARCHAR FROM source", name))[0];
    Json description = {
        {"name", column.name}, {"type", column.typeName()}, {"missing", std::stoll(totals[0])}};
    const bool isQuantity =
        column.isNumeric() || column.type == "DATE" || column.type.starts_with("TIMESTAMP");
    if (isQuantity)
        description.update({{"min", totals[1]}, {"max", totals[2]}});
    const std::string bin =
        isQuantity
            ? addNumberBins(duck, phrase(column.isNumeric() ? "%1::DOUBLE" : "epoch(%1)", name), description)
            : addLabelBins(duck, name, description);
    if (!target.sql.empty() && column.name != target.name)
        addRelation(duck, bin, target, description);
    return description;
}

} // namespace

Json pageOfRows(Duck& duck, std::int64_t offset, std::int64_t limit)
{
    Json page = {{"total", duck.count("SELECT count(*) FROM source")}, {"rows", Json::array()}};
    Strings cells;
    for (const auto& column : duck.columnsOf("source")) {
        page["columns"].push_back({{"name", column.name}, {"type", column.typeName()}});
        cells.push_back(phrase("left(%1, 1000)", shownText(column)));
    }
    for (const auto& row :
         duck.query(phrase("SELECT to_json([%1])::VARCHAR FROM (FROM source LIMIT %2 OFFSET %3)", join(cells),
                           limit, offset)))
        page["rows"].push_back(Json::parse(row[0]));
    return page;
}

Json profileOfColumns(Duck& duck, const std::string& target)
{
    const Columns columns = duck.columnsOf("source");
    const Column* found = findColumn(columns, target);
    const TargetMeasures measures = found ? measuresOf(duck, *found) : TargetMeasures();
    Json described = Json::array();
    for (const auto& column : columns)
        described.push_back(describeColumn(duck, column, measures));
    return described;
}

void readRows(const WorkerJob& job)
{
    Duck duck(job);
    duck.createView("source", job.inputs.at("table"));
    writeFile(job.outputs.at("json"), jsonText(pageOfRows(duck, job.option("offset"), job.option("limit"))));
}

void describeColumns(const WorkerJob& job)
{
    Duck duck(job);
    duck.createView("source", job.inputs.at("table"));
    writeFile(job.outputs.at("json"), jsonText(profileOfColumns(duck, job.text("target"))));
}

} // namespace trainyard
