#include "workers/tables/parquet_files.h"

namespace trainyard {
namespace {

// A cast would round them.
void refuseFractions(Duck& duck, const std::string& relation, const std::string& name,
                     const std::string& value)
{
    const auto found = duck.query(
        phrase("SELECT %1::VARCHAR FROM %2 WHERE try_cast(%1 AS DOUBLE) % 1 != 0 LIMIT 1", value, relation));
    if (!found.empty())
        throw badInput(
            phrase("Column '%1' has %2, which is no integer. Set `types: {%1: number}`.", name, found[0][0]));
}

} // namespace

std::string selectFromParquet(Duck& duck, const std::string& relation, const ReadingOptions& options)
{
    const Columns columns = duck.columnsOf(relation);
    Strings names;
    for (const auto& column : columns)
        names.push_back(column.name);
    const auto requests = options.requestsFor(names);
    Strings changed;
    for (std::size_t place = 0; place < names.size(); ++place) {
        const ColumnRequest& request = requests[place];
        const std::string name = sqlName(names[place]);
        std::string value = name;
        // A model reads text by itself, but takes a number as it comes.
        const auto& missing = request.chosen.missing || !request.learned || !columns[place].isNumeric()
                                  ? request.chosen.missing
                                  : request.learned->notation.missing;
        if (missing) {
            const std::string text = phrase(
                columns[place].isNumeric() ? R"(regexp_replace(%1::VARCHAR, '\.0+$', ''))" : "%1::VARCHAR",
                value);
            value = phrase("if(lower(%1::VARCHAR) IN %3 OR lower(%2) IN %3, NULL, %1)", value, text,
                           sqlTextList(*missing));
            duck.adoptNotations({{lowered(names[place]), {.missing = missing}}});
        }
        if (request.named && request.type) {
            if (request.type == ColumnType::Integer)
                refuseFractions(duck, relation, names[place], value);
            value = phrase("%1::%2", value, duckType(*request.type));
        }
        if (value != name)
            changed.push_back(phrase("%1 AS %2", value, name));
    }
    return changed.empty() ? "FROM " + relation
                           : phrase("SELECT * REPLACE (%1) FROM %2", join(changed), relation);
}

} // namespace trainyard
