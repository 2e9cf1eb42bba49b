#include "features/vertex/filter.h"

#include "features/vertex/messages.h"

#include <QDateTime>
#include <QRegularExpression>

#include <ranges>

namespace trainyard::vertex {
namespace {

using Predicate = std::function<bool(const Json&)>;

// Where a field lies in a resource.
std::string pathOfField(const std::string& field)
{
    static const Strings plain = {"name",
                                  "display_name",
                                  "state",
                                  "create_time",
                                  "update_time",
                                  "start_time",
                                  "end_time",
                                  "schedule_name",
                                  "schema_title",
                                  "parent_contexts",
                                  "training_task_definition",
                                  "version_id",
                                  "version_aliases",
                                  "version_create_time",
                                  "version_update_time",
                                  "model_display_name",
                                  "description"};
    if (field == "labels" || field.starts_with("labels."))
        return replaced(field, "\"", "");
    if (contains(Strings{"model", "endpoint", "pipeline_job_user_id"}, field))
        return "name";
    if (field == "pipeline_name")
        return "pipelineSpec.pipelineInfo.name";
    if (!contains(plain, field))
        throw badInput(phrase("Trainyard cannot filter or sort by '%1'. It can by labels.KEY, %2.",
                              shortened(field), join(plain)));
    return camelCased(field);
}

std::partial_ordering compareTexts(const std::string& path, const std::string& own, const std::string& wanted)
{
    if (path.ends_with("Time")) {
        const auto moment = [](const std::string& text) {
            return QDateTime::fromString(
                       QString::fromStdString(text.size() == 10 ? text + "T00:00:00Z" : text),
                       Qt::ISODateWithMs)
                .toMSecsSinceEpoch();
        };
        return moment(own) <=> moment(wanted);
    }
    // All projects and locations are one here.
    if (own.starts_with("projects/"))
        return lastPart(own) <=> lastPart(wanted);
    return path == "versionId" ? parseInteger(own) <=> parseInteger(wanted) : own <=> wanted;
}

bool holds(const Json& value, const std::string& path, const std::string& relation, const std::string& wanted)
{
    if (value.is_null())
        return relation == "!=";
    if (value.is_object())
        return value.contains(wanted);
    if (value.is_array())
        return std::ranges::any_of(value, [&](const Json& item) { return holds(item, path, "=", wanted); }) !=
               (relation == "!=");
    const std::string own = plainText(value);
    if (relation == ":" || (relation == "=" && wanted.find('*') != std::string::npos)) {
        const QString pattern =
            QRegularExpression::escape(QString::fromStdString(wanted)).replace("\\*", ".*");
        return QString::fromStdString(own).contains(
            QRegularExpression(relation == ":" ? pattern : QRegularExpression::anchoredPattern(pattern)));
    }
    const auto order = compareTexts(path, own, wanted);
    return relation == "!="
               ? std::is_neq(order)
               : (std::is_lt(order) && relation[0] == '<') || (std::is_gt(order) && relation[0] == '>') ||
                     (std::is_eq(order) && relation.back() == '=');
}

class FilterParser {
public:
    explicit FilterParser(const std::string& text) : m_text(text)
    {
        constexpr std::size_t kLongest = 4000;
        static const QRegularExpression token(
            R"re("(?:[^"\\]|\\.)*"|'[^']*'|[<>!]=|[()<>=:]|(?:\."[^"]*"|[^\s()<>=!:"'])+|\S)re");
        if (text.size() > kLongest)
            throw badInput(phrase("A filter has %1 characters at most.", kLongest));
        for (const auto& match : token.globalMatch(QString::fromStdString(text)))
            m_tokens.push_back(match.captured().toStdString());
    }

    Predicate parse()
    {
        Predicate whole = conjunction();
        if (m_next < m_tokens.size())
            throw malformed();
        return whole;
    }

private:
    Error malformed() const
    {
        return badInput(phrase("The filter '%1' is malformed.", shortened(m_text, 200)));
    }
    std::string peek() const { return m_next < m_tokens.size() ? m_tokens[m_next] : ""; }
    bool skip(const std::string& word) { return lowered(peek()) == word && ++m_next > 0; }

    std::string take()
    {
        if (peek().empty())
            throw malformed();
        const std::string& word = m_tokens[m_next++];
        const bool quoted = word.size() > 1 && (word[0] == '"' || word[0] == '\'');
        return quoted ? replaced(word.substr(1, word.size() - 2), "\\\"", "\"") : word;
    }

    // In Google's filters, OR binds more tightly than AND, and a space also means AND.
    Predicate conjunction()
    {
        std::vector<Predicate> parts;
        for (; !peek().empty() && peek() != ")"; skip("and"))
            parts.push_back(disjunction());
        return [parts](const Json& item) {
            return std::ranges::all_of(parts, [&](const Predicate& part) { return part(item); });
        };
    }

    Predicate disjunction()
    {
        std::vector<Predicate> parts{term()};
        while (skip("or"))
            parts.push_back(term());
        return [parts](const Json& item) {
            return std::ranges::any_of(parts, [&](const Predicate& part) { return part(item); });
        };
    }

    Predicate term()
    {
        if (skip("not"))
            return std::not_fn(term());
        if (skip("(")) {
            Predicate inner = conjunction();
            if (!skip(")"))
                throw malformed();
            return inner;
        }
        const std::string field = take();
        if (field == "in_context" && skip("(")) {
            const std::string context = take();
            skip(")");
            return [context](const Json& item) { return textAt(item, "_context") == lastPart(context); };
        }
        const std::string path = pathOfField(field);
        const std::string relation = take();
        if (!contains(Strings{"=", "!=", "<", "<=", ">", ">=", ":"}, relation))
            throw malformed();
        return [path, relation, wanted = take()](const Json& item) {
            return holds(at(item, path), path, relation, wanted);
        };
    }

    std::string m_text;
    Strings m_tokens;
    std::size_t m_next = 0;
};

} // namespace

void keepMatching(std::vector<Json>& items, const std::string& filter)
{
    std::erase_if(items, std::not_fn(FilterParser(filter).parse()));
}

void sortAsAsked(std::vector<Json>& items, const std::string& order)
{
    const Strings clauses = split(order, ',');
    for (const auto& clause : std::views::reverse(clauses)) {
        const Strings words = split(trimmed(clause), ' ');
        if (trimmed(clause).empty())
            continue;
        const std::string path = pathOfField(words.front());
        std::ranges::stable_sort(items, [&](const Json& first, const Json& second) {
            const auto relation = compareTexts(path, textAt(first, path), textAt(second, path));
            return lowered(words.back()) == "desc" ? std::is_gt(relation) : std::is_lt(relation);
        });
    }
}

} // namespace trainyard::vertex
