#include "pipeline/volatile_sql.h"

#include "base/text.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

// So that they neither count nor come between a function and its bracket.
QString withoutComments(const QString& sql)
{
    static const QRegularExpression piece(QStringLiteral(R"(('[^']*'|"[^"]*")|--[^\n]*|/\*.*?\*/)"),
                                          QRegularExpression::DotMatchesEverythingOption);
    return QString(sql).replace(piece, "\\1 ");
}

} // namespace

bool isVolatileSql(const Json& query)
{
    if (query.is_array())
        return std::ranges::any_of(query, isVolatileSql);
    // A test compares these with the functions that DuckDB itself calls unstable.
    static const Strings signs = {
        R"(\b(now|today|ago|age|get_current_\w+|current_\w+|transaction_timestamp|txid_current)"
        R"(|pg_\w+_time|random|randomblob|setseed|uuid|uuidv\d|gen_random_uuid|nextval|currval|reservoir_quantile)"
        R"(|query|json_execute_serialized_sql)["`\]]?\s*\()",
        R"(\b(current_date|current_time|current_timestamp|localtime|localtimestamp|tablesample|using\s+sample)\b)",
        // In SQLite, a time that is left out is the present, and 'utc' takes the machine's zone.
        R"(\b(date|time|datetime|julianday|unixepoch)\s*\(\s*\)|\bstrftime\s*\(\s*('[^']*'|\$\d+)\s*\))",
        R"(['"](now|subsec|subsecond)['"]|,\s*'utc'\s*\))"};
    static const QRegularExpression any(QString::fromStdString(join(signs, "|")),
                                        QRegularExpression::CaseInsensitiveOption);
    const std::string text = plainText(member(query, "text")) + "\n" + jsonText(member(query, "values"));
    return any.match(withoutComments(QString::fromStdString(text))).hasMatch();
}

} // namespace trainyard
