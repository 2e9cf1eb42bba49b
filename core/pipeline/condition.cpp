#include "pipeline/condition.h"

#include "base/error.h"
#include "qt/tr.h"

#include <cmath>

namespace trainyard {
namespace {

using Lookup = std::function<Json(const TemplatePart&)>;
using Term = std::function<Json(const Lookup&)>;

constexpr int kDeepest = 200;

std::string shown(const Json& value)
{
    return shortened(jsonText(value), 40);
}

bool truthOf(const Json& value)
{
    if (!value.is_boolean())
        throw badInput(Tr::tr("%1 is neither true nor false. Compare it with something.", shown(value)));
    return value;
}

Json numberFrom(const Json& value, bool whole)
{
    if (const auto exact = parseInteger(plainText(value)); exact && whole)
        return *exact;
    const auto number =
        value.is_boolean() ? std::optional<double>(value == true) : parseNumber(plainText(value));
    if (!number || (whole && !(std::abs(*number) < 0x1p63)))
        throw badInput(Tr::tr("%1 is not a number.", shown(value)));
    return whole ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
}

Json converted(const std::string& function, const Json& value)
{
    if (function == "string")
        return plainText(value);
    if (function != "len")
        return numberFrom(value, function == "int");
    if (!value.is_structured() && !value.is_string())
        throw badInput(Tr::tr("%1 has no length.", shown(value)));
    const std::string text = value.is_string() ? plainText(value) : "";
    return value.is_string() ? static_cast<std::size_t>(QString::fromStdString(text).toUcs4().size())
                             : value.size();
}

bool compare(const Json& left, std::string_view sign, const Json& right)
{
    const bool equality = sign == "==" || sign == "!=";
    const bool alike = (left.is_number() && right.is_number()) ||
                       (left.type() == right.type() && (equality || left.is_string()));
    if (!alike && !(equality && (left.is_null() || right.is_null())))
        throw badInput(Tr::tr("%1 and %2 cannot be compared with %3.", shown(left), shown(right), sign));
    if (equality)
        return (left == right) == (sign == "==");
    return (sign.ends_with('=') && left == right) || (sign.starts_with('<') ? left < right : right < left);
}

class Parser {
public:
    explicit Parser(std::string_view text) : m_rest(text) {}

    Term whole()
    {
        Term term = chain("||");
        if (!trimmed(m_rest).empty())
            refuse(m_rest.starts_with('=') ? "==" : Tr::tr("a comparison, && or ||"));
        return term;
    }

    // Each with its text.
    std::vector<std::pair<TemplatePart, std::string_view>> references;

private:
    [[noreturn]] void refuse(const std::string& expected) const
    {
        throw badInput(m_rest.empty() ? Tr::tr("The condition ends where %1 should follow.", expected)
                                      : Tr::tr("Expected %1 at '%2'.", expected, shortened(m_rest, 30)));
    }

    bool take(std::string_view token)
    {
        m_rest = trimmed(m_rest);
        const bool found = m_rest.starts_with(token);
        m_rest.remove_prefix(found ? token.size() : 0);
        return found;
    }

    // It stops at the first part that settles it, so an earlier part can guard a later one.
    Term chain(std::string_view sign)
    {
        const bool any = sign == "||";
        std::vector<Term> parts;
        while (parts.empty() || take(sign))
            parts.push_back(any ? chain("&&") : comparison());
        if (parts.size() == 1)
            return parts.front();
        return [parts, any](const Lookup& lookup) -> Json {
            for (const auto& part : parts) {
                if (truthOf(part(lookup)) == any)
                    return any;
            }
            return !any;
        };
    }

    Term comparison()
    {
        Term left = operand();
        for (const std::string_view sign : {"==", "!=", "<=", ">=", "<", ">"}) {
            if (take(sign))
                return [left, sign, right = operand()](const Lookup& lookup) -> Json {
                    return compare(left(lookup), sign, right(lookup));
                };
        }
        return left;
    }

    Term operand()
    {
        if (++m_depth > kDeepest)
            throw badInput(Tr::tr("A condition may be nested %1 deep at most.", kDeepest));
        Term term = unnested();
        --m_depth;
        return term;
    }

    Term closedBy(std::string_view closing)
    {
        Term inside = chain("||");
        if (!take(closing))
            refuse(std::string(closing));
        return inside;
    }

    Term unnested()
    {
        if (take("!"))
            return [inner = operand()](const Lookup& lookup) -> Json { return !truthOf(inner(lookup)); };
        if (take("("))
            return closedBy(")");
        // Habit brings the braces along.
        if (take("${{"))
            return closedBy("}}");
        for (const std::string function : {"int", "double", "string", "len"}) {
            if (take(function + "("))
                return [function, inner = closedBy(")")](const Lookup& lookup) {
                    return converted(function, inner(lookup));
                };
        }
        const std::string_view start = m_rest;
        if (auto reference = takeReference(m_rest)) {
            references.emplace_back(*reference, start.substr(0, start.size() - m_rest.size()));
            return [part = *reference](const Lookup& lookup) { return lookup(part); };
        }
        return [value = literal()](const Lookup&) { return value; };
    }

    Json literal()
    {
        if (m_rest.starts_with('"')) {
            if (auto text = takeQuoted(m_rest))
                return *text;
        } else if (take("'")) {
            return singleQuoted();
        }
        const std::string_view word = m_rest.substr(0, m_rest.find_first_of(" \t\r\n()<>=!&|}"));
        const std::string lower = lowered(word);
        if (!Json::accept(lower) && !parseNumber(word))
            refuse(Tr::tr("a number, 'text' in quotes, params.NAME or steps.STEP.PORT"));
        m_rest.remove_prefix(word.size());
        return Json::accept(lower) ? Json::parse(lower) : numberFrom(lower, false);
    }

    std::string singleQuoted()
    {
        std::string text;
        for (auto close = m_rest.find('\''); close != std::string_view::npos; close = m_rest.find('\'')) {
            text += m_rest.substr(0, close);
            m_rest.remove_prefix(close + 1);
            if (!m_rest.starts_with('\''))
                return text;
            text += '\'';
            m_rest.remove_prefix(1);
        }
        throw badInput(Tr::tr("A quote in the condition is not closed."));
    }

    std::string_view m_rest;
    int m_depth = 0;
};

} // namespace

Template referencesIn(std::string_view condition)
{
    Parser parser(condition);
    parser.whole();
    Template parts;
    for (const auto& reference : parser.references)
        parts.push_back(reference.first);
    return parts;
}

std::string withReferences(std::string_view condition, const std::function<void(TemplatePart&)>& change)
{
    Parser parser(condition);
    parser.whole();
    std::string text;
    const auto* copied = condition.begin();
    for (auto& [part, written] : parser.references) {
        const std::string before = referenceText(part);
        change(part);
        if (referenceText(part) != before)
            text.append(std::exchange(copied, written.end()), written.begin()).append(referenceText(part));
    }
    return text.append(copied, condition.end());
}

bool holds(std::string_view condition, const Lookup& valueOf)
{
    return truthOf(Parser(condition).whole()(valueOf));
}

} // namespace trainyard
