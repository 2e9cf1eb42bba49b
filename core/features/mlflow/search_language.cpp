#include "features/mlflow/search_language.h"

#include "base/error.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

using FieldKind = SearchField::Kind;
using SearchComparator = SearchCondition::Comparator;

constexpr std::size_t kLongestFilter = std::size_t{1} << 20U;
constexpr std::size_t kMostConditions = 200;
constexpr std::size_t kLongestPattern = 8000;

class SearchScanner {
public:
    SearchScanner(std::string_view text, const char* what, const SearchGrammar& grammar)
        : m_text(text), m_rest(text), m_what(what), m_grammar(grammar)
    {
    }

    bool atEnd() { return (m_rest = trimmed(m_rest)).empty(); }

    // Takes the words, in any case, if they all come next.
    bool take(std::string_view words)
    {
        const std::string_view before = m_rest;
        for (const auto& word : split(words, ' ')) {
            const bool comes = !atEnd() && lowered(m_rest.substr(0, word.size())) == word;
            const bool goesOn =
                m_rest.size() > word.size() && isWordLetter(word.back()) && isWordLetter(m_rest[word.size()]);
            if (!comes || goesOn) {
                m_rest = before;
                return false;
            }
            m_rest.remove_prefix(word.size());
        }
        return true;
    }

    SearchField field()
    {
        static const std::map<std::string, FieldKind> kinds = {{"attribute", FieldKind::Attribute},
                                                               {"attributes", FieldKind::Attribute},
                                                               {"attr", FieldKind::Attribute},
                                                               {"run", FieldKind::Attribute},
                                                               {"metric", FieldKind::Metric},
                                                               {"metrics", FieldKind::Metric},
                                                               {"param", FieldKind::Param},
                                                               {"params", FieldKind::Param},
                                                               {"parameter", FieldKind::Param},
                                                               {"parameters", FieldKind::Param},
                                                               {"tag", FieldKind::Tag},
                                                               {"tags", FieldKind::Tag},
                                                               {"dataset", FieldKind::Dataset},
                                                               {"datasets", FieldKind::Dataset}};
        SearchField found{FieldKind::Attribute, name(".")};
        if (m_rest.starts_with('.')) {
            const auto kind = kinds.find(found.key);
            if (kind == kinds.end() ||
                (kind->second != FieldKind::Attribute && !contains(m_grammar.kinds, kind->second)))
                throw refusal(
                    phrase("this search has no fields that start with '%1.'", shortened(found.key)));
            m_rest.remove_prefix(1);
            found = {kind->second, name({})};
        }
        if (found.kind == FieldKind::Dataset && !contains(Strings{"name", "digest", "context"}, found.key))
            throw refusal("a dataset has a name, a digest and a context");
        if (found.kind != FieldKind::Attribute)
            return found;
        if (const auto alias = m_grammar.aliases.find(found.key); alias != m_grammar.aliases.end())
            found.key = alias->second;
        if (!contains(m_grammar.texts, found.key) && !contains(m_grammar.numbers, found.key))
            throw refusal(phrase("'%1' is none of the attributes %2, %3", shortened(found.key),
                                 join(m_grammar.texts), join(m_grammar.numbers)));
        return found;
    }

    SearchCondition condition()
    {
        using enum SearchComparator;
        static const std::vector<std::pair<std::string_view, SearchComparator>> ofNumbers = {
            {"!=", Unequal}, {"<=", AtMost}, {">=", AtLeast}, {"<", Less}, {">", Greater}, {"=", Equal}};
        static const std::vector<std::pair<std::string_view, SearchComparator>> ofTexts = {
            {"!=", Unequal}, {"=", Equal},      {"like", Like},      {"ilike", LikeInAnyCase},
            {"in", In},      {"not in", NotIn}, {"is null", Absent}, {"is not null", Present}};
        SearchCondition made{field()};
        const bool numeric =
            made.field.kind == FieldKind::Metric ||
            (made.field.kind == FieldKind::Attribute && contains(m_grammar.numbers, made.field.key));
        const auto& comparators = numeric ? ofNumbers : ofTexts;
        const auto found =
            std::ranges::find_if(comparators, [&](const auto& one) { return take(one.first); });
        if (found == comparators.end())
            throw expected(numeric ? "=, !=, <, <=, > or >="
                                   : "=, !=, LIKE, ILIKE, IN, NOT IN, IS NULL or IS NOT NULL");
        made.comparator = found->second;
        if (numeric)
            made.number = number();
        else if (made.comparator == In || made.comparator == NotIn)
            made.texts = list();
        else if (made.comparator != Absent && made.comparator != Present)
            made.texts = {std::string(quoted())};
        if (made.comparator == LikeInAnyCase)
            made.texts = {lowered(made.texts.front())};
        if ((made.comparator == Like || made.comparator == LikeInAnyCase) &&
            made.texts.front().size() > kLongestPattern)
            throw refusal(phrase("a pattern has at most %1 bytes", kLongestPattern));
        return made;
    }

    Error expected(const std::string& what)
    {
        return refusal(phrase("expected %1 %2", what,
                              atEnd() ? "at its end" : phrase("before `%1`", shortened(m_rest))));
    }

    Error refusal(const std::string& why) const
    {
        return badInput(phrase("The %1 `%2` cannot be used: %3.", m_what, shortened(m_text, 200), why));
    }

private:
    static bool isWordLetter(char letter)
    {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    }

    std::string_view takeUntil(const std::string& ends)
    {
        const std::string_view word = m_rest.substr(0, m_rest.find_first_of(" \t\r\n=!<>(),'\"`;" + ends));
        m_rest.remove_prefix(word.size());
        return word;
    }

    std::string name(const std::string& ends)
    {
        if (!atEnd() && contains(std::string_view("`'\""), m_rest.front()))
            return std::string(enclosed());
        const std::string_view word = takeUntil(ends);
        if (word.empty())
            throw expected("a field");
        return std::string(word);
    }

    // As in MLflow, a quote that is doubled or follows a backslash does not end the text, and stays as
    // written.
    std::string_view enclosed()
    {
        const char quote = m_rest.front();
        for (std::size_t place = 1; place < m_rest.size(); ++place) {
            const bool escapes = (m_rest[place] == quote || m_rest[place] == '\\') &&
                                 place + 1 < m_rest.size() && m_rest[place + 1] == quote &&
                                 m_rest.find(quote, place + 2) != std::string_view::npos;
            if (escapes) {
                ++place;
            } else if (m_rest[place] == quote) {
                const std::string_view inside = m_rest.substr(1, place - 1);
                m_rest.remove_prefix(place + 1);
                return inside;
            }
        }
        throw refusal("a quote is not closed");
    }

    std::string_view quoted()
    {
        if (atEnd() || (m_rest.front() != '\'' && m_rest.front() != '"'))
            throw expected("a text in quotes");
        return enclosed();
    }

    Strings list()
    {
        if (!take("("))
            throw expected("a list such as ('a', 'b')");
        Strings items{std::string(quoted())};
        while (!take(")") && !take(", )")) {
            if (!take(","))
                throw expected("a comma or the list's end");
            items.emplace_back(quoted());
        }
        std::ranges::sort(items);
        return items;
    }

    double number()
    {
        const std::string_view before = m_rest = trimmed(m_rest);
        const auto value = parseNumber(takeUntil({}));
        if (value && !std::isnan(*value))
            return *value;
        m_rest = before;
        throw expected("a number");
    }

    std::string_view m_text;
    std::string_view m_rest;
    const char* m_what;
    const SearchGrammar& m_grammar;
};

// % stands for any text, and _ for one character.
bool isLike(std::string_view text, std::string_view pattern)
{
    const auto afterCharacter = [&](std::size_t place) {
        for (++place; place < text.size() && (static_cast<unsigned char>(text[place]) & 0xC0U) == 0x80U;)
            ++place;
        return place;
    };
    std::size_t inText = 0;
    std::size_t inPattern = 0;
    std::size_t afterPercent = 0; // in the pattern; 0 before the first
    std::size_t stretchedTo = 0;  // in the text
    while (inText < text.size()) {
        const bool goesOn = inPattern < pattern.size();
        if (goesOn && pattern[inPattern] == '%') {
            afterPercent = ++inPattern;
            stretchedTo = inText;
        } else if (goesOn && (pattern[inPattern] == '_' || pattern[inPattern] == text[inText])) {
            inText = pattern[inPattern++] == '_' ? afterCharacter(inText) : inText + 1;
        } else if (afterPercent > 0) {
            inText = stretchedTo = afterCharacter(stretchedTo);
            inPattern = afterPercent;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('%', inPattern) == std::string_view::npos;
}

bool textMeets(const SearchCondition& condition, std::string_view text)
{
    using enum SearchComparator;
    if (condition.comparator == Like)
        return isLike(text, condition.texts.front());
    if (condition.comparator == LikeInAnyCase)
        return isLike(lowered(text), condition.texts.front());
    return std::binary_search(condition.texts.begin(), condition.texts.end(), text, std::less<>()) ==
           (condition.comparator == Equal || condition.comparator == In);
}

bool numberMeets(const SearchCondition& condition, double number)
{
    using enum SearchComparator;
    const SearchComparator comparator = condition.comparator;
    if (number < condition.number)
        return comparator == Less || comparator == AtMost || comparator == Unequal;
    if (number > condition.number)
        return comparator == Greater || comparator == AtLeast || comparator == Unequal;
    return std::isnan(number) ? comparator == Unequal
                              : comparator == Equal || comparator == AtMost || comparator == AtLeast;
}

} // namespace

bool SearchCondition::holdsFor(const SearchValue& value) const
{
    if (comparator == Comparator::Absent || comparator == Comparator::Present)
        return std::holds_alternative<std::monostate>(value) == (comparator == Comparator::Absent);
    if (const auto* one = std::get_if<double>(&value))
        return numberMeets(*this, *one);
    if (const auto* text = std::get_if<std::string_view>(&value))
        return textMeets(*this, *text);
    const auto* several = std::get_if<std::vector<std::string_view>>(&value);
    return several &&
           std::ranges::any_of(*several, [this](std::string_view text) { return textMeets(*this, text); });
}

std::vector<SearchCondition> parseSearchFilter(std::string_view filter, const SearchGrammar& grammar)
{
    SearchScanner scanner(filter, "filter", grammar);
    if (filter.size() > kLongestFilter)
        throw scanner.refusal(phrase("it has more than %1 bytes", kLongestFilter));
    std::vector<SearchCondition> conditions;
    while (!scanner.atEnd()) {
        if (!conditions.empty() && !scanner.take("and"))
            throw scanner.expected("AND, which alone joins conditions,");
        conditions.push_back(scanner.condition());
        if (conditions.size() > kMostConditions)
            throw scanner.refusal(phrase("it has more than %1 conditions", kMostConditions));
    }
    return conditions;
}

SearchOrder parseSearchOrder(std::string_view clause, const SearchGrammar& grammar)
{
    SearchScanner scanner(clause, "ordering", grammar);
    const SearchOrder order{scanner.field(), scanner.take("asc") || !scanner.take("desc")};
    if (order.field.kind == FieldKind::Dataset)
        throw scanner.refusal("datasets give no order");
    if (!scanner.atEnd())
        throw scanner.expected("ASC or DESC, and nothing after that,");
    return order;
}

int compareInOrder(const SearchValue& left, const SearchValue& right, bool ascending)
{
    const auto rank = [](const SearchValue& value) {
        const auto* number = std::get_if<double>(&value);
        return std::holds_alternative<std::monostate>(value) ? 2 : number && std::isnan(*number) ? 1 : 0;
    };
    if (rank(left) != 0 || rank(right) != 0)
        return rank(left) - rank(right);
    if (left == right)
        return 0;
    return (left < right) == ascending ? -1 : 1;
}

} // namespace trainyard
