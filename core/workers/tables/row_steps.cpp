#include "workers/sql/expressions.h"
#include "workers/tables/steps.h"

#include <set>

// The steps that keep or change a table's rows and columns, one by one. The rows stay in their order.
namespace trainyard {
namespace {

// The view that Duck::openInputs() makes of the input `table`.
constexpr auto kInput = "\"table\"";
// No column of a user's is likely to have this name.
constexpr auto kRowNumber = "\"trainyard row\"";

std::string numbered(const std::string& relation)
{
    return phrase("(SELECT *, row_number() OVER () AS %1 FROM %2)", kRowNumber, relation);
}

std::string inFormerOrder(const std::string& select)
{
    return phrase("SELECT * EXCLUDE (%1) FROM (%2) ORDER BY %1", kRowNumber, select);
}

// Throws an error that names the option if the query does not bind.
Columns columnsGivenBy(Duck& duck, const std::string& select, const std::string& option)
try {
    return duck.columnsOf(phrase("(%1)", select));
} catch (const Error& error) {
    throw badInput(phrase("%1: %2", option, error.what()));
}

} // namespace

void filterRows(const WorkerJob& job)
{
    Duck duck(job);
    duck.openInputs(job);
    const Columns columns = duck.columnsOf(kInput);
    Strings conditions{"true"};
    if (job.with.contains("where")) {
        const std::string condition = expressionSql(duck, job.option("where"), "where");
        if (const Columns given =
                columnsGivenBy(duck, phrase("SELECT %1 FROM %2", condition, kInput), "where");
            given.at(0).type != "BOOLEAN")
            throw badInput(phrase("where: it gives %1, and not true or false. Compare it, as in age >= 18.",
                                  given[0].typeName()));
        if (const auto open =
                duck.count(phrase("SELECT count(*) FROM %1 WHERE (%2) IS NULL", kInput, condition)))
            logWarning(phrase("%1 rows are left out because `where` meets a missing value in them. To keep "
                              "them, add: OR column IS NULL",
                              open));
        conditions.push_back(phrase("(%1)", condition));
    }
    for (const auto& name : job.texts("drop_missing"))
        conditions.push_back(sqlName(requireColumn(columns, name, "drop_missing").name) + " IS NOT NULL");
    std::string select = phrase("FROM %1 WHERE %2", kInput, join(conditions, " AND "));
    if (job.option("drop_duplicates") == true)
        select = inFormerOrder(phrase("SELECT * REPLACE (min(%1) AS %1) FROM %2 GROUP BY ALL", kRowNumber,
                                      numbered(phrase("(%1)", select))));
    const std::int64_t kept = writeResult(duck, select, job);
    const std::int64_t all = duck.count(phrase("SELECT count(*) FROM %1", kInput));
    (kept == 0 && all > 0 ? logWarning : logLine)(phrase("%1 of the %2 rows are kept.", kept, all));
}

void selectColumns(const WorkerJob& job)
{
    Duck duck(job);
    duck.openInputs(job);
    const Columns columns = duck.columnsOf(kInput);
    Columns kept = job.with.contains("columns") ? Columns() : columns;
    for (const auto& name : job.texts("columns"))
        kept.push_back(requireColumn(columns, name, "columns"));
    for (const auto& name : job.texts("drop"))
        std::erase_if(kept, [dropped = requireColumn(columns, name, "drop").name](const Column& column) {
            return column.name == dropped;
        });
    if (kept.empty())
        throw badInput("No column is left.");
    std::map<std::string, std::string> newNames;
    for (const auto& [name, newName] : job.option("rename").items())
        newNames[requireColumn(kept, name, "rename").name] = trimmed(plainText(newName));

    Strings items;
    std::set<std::string> taken;
    Derivations derivations = duck.derivations();
    Notations notations = duck.notations();
    Strings untraceable;
    for (const auto& column : kept) {
        const std::string name = newNames.contains(column.name) ? newNames.at(column.name) : column.name;
        if (name.empty() || !taken.insert(lowered(name)).second)
            throw badInput(name.empty() ? "rename: a name is empty."
                                        : phrase("Two columns would be named '%1'.", name));
        items.push_back(phrase("%1 AS %2", sqlName(column.name), sqlName(name)));
        if (lowered(name) == lowered(column.name))
            continue;
        notations.erase(lowered(name));
        if (const auto found = duck.notations().find(lowered(column.name)); found != duck.notations().end())
            notations[lowered(name)] = found->second;
        derivations.supplied.erase(lowered(name));
        derivations.derived.erase(lowered(name));
        if (auto derivation = derivationOf(duck, sqlName(column.name), columns)) {
            derivation->replaces = findColumn(columns, name) != nullptr;
            derivations.derived[lowered(name)] = *derivation;
        } else {
            untraceable.push_back(name);
        }
    }
    for (const auto& name : untraceable)
        derivations.markSupplied(name, job.uses);
    duck.derivations() = derivations;
    duck.notations() = notations;
    writeResult(duck, phrase("SELECT %1 FROM %2", join(items), kInput), job);
}

void deriveColumns(const WorkerJob& job)
{
    Duck duck(job);
    duck.openInputs(job);
    Columns columns = duck.columnsOf(kInput);
    std::string select = phrase("FROM %1", kInput);
    for (const auto& written : job.option("columns")) {
        const std::string name = written.at("name");
        const std::string option = phrase("Column '%1'", name);
        const std::string sql = expressionSql(duck, written, option);
        const bool replaces = findColumn(columns, name) != nullptr;
        auto derivation = derivationOf(duck, sql, columns);
        const std::string before = phrase("(%1)", select);
        select = phrase(replaces ? "SELECT * REPLACE (%1 AS %2) FROM %3" : "SELECT *, %1 AS %2 FROM %3", sql,
                        sqlName(name), derivation ? before : numbered(before));
        if (!derivation)
            select = inFormerOrder(select);
        columns = columnsGivenBy(duck, select, option);

        Derivations& known = duck.derivations();
        if (derivation) {
            const Derivation* earlier = known.find(name);
            derivation->replaces = earlier ? earlier->replaces : replaces;
            known.derived[lowered(name)] = *derivation;
            known.supplied.erase(lowered(name));
        } else {
            logWarning(
                phrase("'%1' does not follow from its own row alone, so a model cannot compute it. Its "
                       "callers will have to send it.",
                       name));
            known.derived.erase(lowered(name));
            known.markSupplied(name, job.uses);
        }
        duck.notations().erase(lowered(name));
    }
    writeResult(duck, select, job);
}

} // namespace trainyard
