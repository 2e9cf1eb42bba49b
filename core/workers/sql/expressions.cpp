#include "workers/sql/expressions.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr std::string_view kSelect = "SELECT ";

// The syntax tree of a query that selects one expression.
class ExpressionTree {
public:
    ExpressionTree(Duck& duck, const std::string& sql) : m_duck(duck)
    {
        constexpr int kDeepest = 2000;
        m_query = parseJson(duck.query(phrase("SELECT json_serialize_sql(%1)::VARCHAR",
                                              sqlText(std::string(kSelect) + sql)))[0][0],
                            "The expression", kDeepest);
        if (member(m_query, "error") == true)
            throw badInput(plainText(member(m_query, "error_message")) + ".");
        const Json& statements = m_query.at("statements");
        const Json& select = member(statements.at(0), "node");
        if (statements.size() != 1 || member(select, "select_list").size() != 1 ||
            member(member(select, "from_table"), "type") != "EMPTY" ||
            !member(select, "where_clause").is_null() || !member(select, "modifiers").empty() ||
            !member(select, "group_expressions").empty())
            throw badInput("it must be one expression, such as price / area.");
        root()["alias"] = "";
    }

    Json& root() { return m_query["statements"][0]["node"]["select_list"][0]; }

    std::string sql() const
    {
        return m_duck.query(phrase("SELECT json_deserialize_sql(%1)", sqlText(jsonText(m_query))))[0][0]
            .substr(kSelect.size());
    }

private:
    Duck& m_duck;
    Json m_query;
};

// Visits inner nodes first, so that what replaces a node is not visited.
void forEachNode(Json& tree, const std::function<void(Json&)>& visit)
{
    if (!tree.is_structured())
        return;
    for (Json& part : tree)
        forEachNode(part, visit);
    if (tree.contains("class"))
        visit(tree);
}

void replaceNode(Duck& duck, Json& node, const std::string& sql)
{
    // A named argument keeps its name.
    Json alias = node.at("alias");
    node = ExpressionTree(duck, sql).root();
    node["alias"] = std::move(alias);
}

std::string literalOf(const Json& value)
{
    if (!value.is_array())
        return value.is_string() || value.is_object() ? sqlText(plainText(value)) : jsonText(value);
    Strings items;
    std::ranges::transform(value, std::back_inserter(items), literalOf);
    return phrase("[%1]", join(items));
}

class SourceFinder {
public:
    SourceFinder(Duck& duck, const Columns& columns) : m_duck(duck), m_columns(columns) {}

    std::optional<Derivation> derive(const std::string& sql)
    {
        // Columns that each use the last one twice would double it without end.
        constexpr std::size_t kLongest = 100'000;
        ExpressionTree tree(m_duck, sql);
        forEachNode(tree.root(), [this](Json& node) { visit(node); });
        m_derivation.sql = tree.sql();
        return m_isRowWise && m_derivation.sql.size() < kLongest ? std::optional(m_derivation) : std::nullopt;
    }

private:
    void visit(Json& node)
    {
        const std::string kind = node.at("class");
        const Json& names = member(node, "column_names");
        if (contains(Strings{"WINDOW", "SUBQUERY", "STAR", "LAMBDA", "POSITIONAL_REFERENCE"}, kind) ||
            names.size() > 1 || member(node, "function_name") == "unnest") {
            m_isRowWise = false;
        } else if (kind == "COLUMN_REF") {
            if (const Column* column = findColumn(m_columns, names.at(0)))
                replaceNode(m_duck, node, sqlFor(*column));
        } else if (const Column* column =
                       kind == "FUNCTION" ? findColumn(m_columns, node.at("schema")) : nullptr) {
            // name.upper() means upper(name).
            node["schema"] = "";
            node["children"].insert(node["children"].begin(), ExpressionTree(m_duck, sqlFor(*column)).root());
        }
    }

    std::string sqlFor(const Column& column)
    {
        const Derivations& known = m_duck.derivations();
        if (const Derivation* earlier = known.find(column.name)) {
            for (const auto& source : earlier->sources)
                addSource(source);
            return phrase("CAST(%1 AS %2)", earlier->sql, column.type);
        }
        SourceColumn source{column.name, column.typeName(), column.type};
        if (const auto found = m_duck.notations().find(lowered(column.name));
            found != m_duck.notations().end())
            source.notation = found->second.toJson();
        if (const auto found = known.supplied.find(lowered(column.name)); found != known.supplied.end())
            source.suppliedBy = found->second.step;
        if (!contains(Strings{"text", "integer", "number", "boolean", "date", "timestamp"}, source.type))
            m_isRowWise = false;
        addSource(source);
        return sqlName(column.name);
    }

    void addSource(const SourceColumn& source)
    {
        auto& sources = m_derivation.sources;
        if (std::ranges::find(sources, source.name, &SourceColumn::name) == sources.end())
            sources.push_back(source);
    }

    Duck& m_duck;
    const Columns& m_columns;
    Derivation m_derivation;
    bool m_isRowWise = true;
};

} // namespace

std::string expressionSql(Duck& duck, const Json& written, const std::string& option)
try {
    const Json& values = written.at("values");
    ExpressionTree tree(duck, written.at("text"));
    forEachNode(tree.root(), [&](Json& node) {
        if (node.at("class") != "PARAMETER")
            return;
        const std::int64_t number = parseInteger(plainText(node.at("identifier"))).value_or(0);
        if (number < 1 || number > std::ssize(values))
            throw badInput("it has a placeholder with no value. Write ${{ params.NAME }} in its place.");
        replaceNode(duck, node, literalOf(values[static_cast<std::size_t>(number - 1)]));
    });
    return tree.sql();
} catch (const Error& error) {
    throw badInput(phrase("%1: %2", option, error.what()));
}

std::optional<Derivation> derivationOf(Duck& duck, const std::string& sql, const Columns& columns)
{
    return SourceFinder(duck, columns).derive(sql);
}

} // namespace trainyard
