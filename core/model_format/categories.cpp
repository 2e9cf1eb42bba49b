#include "model_format/categories.h"

#include "model_format/dates.h"
#include "model_format/numbers.h"
#include "model_format/words.h"

#include <set>

namespace trainyard {
namespace {

enum Level : std::uint8_t { Exact, Unpadded, AnyCase, SameValue, SameTruth };

std::string keyAt(std::size_t level, std::string_view text, const Notation& notation)
{
    switch (level) {
    case Exact:
        return std::string(text);
    case Unpadded:
        return std::string(unpadded(text));
    case AnyCase:
        return caseFolded(unpadded(text));
    case SameValue:
        return spellingKey(text, notation);
    default:
        const auto truth = truthOf(unpadded(text));
        return truth ? toText(static_cast<int>(*truth)) : "";
    }
}

// "no churn" beside "churn", and "non-fraud" beside "fraud".
bool negates(const std::string& name, const std::string& other)
{
    const std::string wanted = join(wordsOf(other), "");
    const std::string own = join(wordsOf(name), "");
    return !wanted.empty() && std::ranges::any_of(std::array{"no", "not", "non"},
                                                  [&](const char* denial) { return own == denial + wanted; });
}

bool meansYes(const std::string& name, const std::string& other)
{
    constexpr auto kYes =
        std::to_array<std::string_view>({"yes", "true", "positive", "pos", "+", "ja", "oui", "si", "sí", "sì",
                                         "sim", "tak", "да", "是", "はい", "wahr", "vrai"});
    const std::string key = spellingKey(name);
    const std::string against = spellingKey(other);
    // These are a yes only beside their own no.
    return contains(kYes, key) || (key == "1" && (against == "0" || against == "-1")) ||
           (key == "y" && against == "n") || (key == "t" && against == "f") || negates(other, name);
}

} // namespace

std::string spellingKey(std::string_view text, const Notation& notation)
{
    text = unpadded(text);
    if (const auto number = scanNumber(text); number && !number->isAmbiguous(notation)) {
        if (number->form == WrittenNumber::Form::Integer)
            return toText(number->whole);
        if (std::ranges::all_of(text, isAsciiDigit))
            return std::string(text.substr(std::min(text.find_first_not_of('0'), text.size() - 1)));
        Notation own{notation.decimal, notation.percent};
        if (own.percent == Percent::Unknown)
            own.percent = Percent::Fraction;
        // $5 and €5 differ.
        return numberText(number->under(own) + 0.0) +
               std::string(static_cast<std::size_t>(number->currency), '$');
    }
    if (const auto date = scanDate(text);
        date && (!date->hasOpenOrder() || notation.order != DateOrder::Unknown)) {
        if (const auto time = date->under(notation))
            return phrase("@%1", *time);
    }
    return caseFolded(text);
}

Categories::Categories(const Strings& names, const Strings& others, Matching matching)
{
    const bool truths = names.size() <= 2 && std::ranges::all_of(names, [](const std::string& name) {
                            return truthOf(unpadded(name)).has_value();
                        });
    // A lone F may be "female", and a lone N "north".
    const bool letters = names.size() == 1 && unpadded(names[0]).size() == 1;
    m_levels.resize(1 + (matching == Matching::PaddingOnly ? Unpadded
                         : truths && !letters              ? SameTruth
                                                           : SameValue));
    for (std::size_t level = 0; level < m_levels.size(); ++level) {
        for (std::size_t place = 0; place < names.size(); ++place) {
            if (const auto [entry, isNew] = m_levels[level].emplace(keyAt(level, names[place], {}), place);
                !isNew)
                entry->second.reset();
        }
    }
    for (const auto& other : others)
        m_levels[Exact].emplace(other, std::nullopt);
}

std::optional<std::size_t> Categories::find(std::string_view text, const Notation& notation) const
{
    for (std::size_t level = 0; level < m_levels.size(); ++level) {
        const Places& places = m_levels[level];
        if (const auto found = level == Exact ? places.find(text) : places.find(keyAt(level, text, notation));
            found != places.end())
            return found->second;
    }
    return std::nullopt;
}

bool areSameClasses(const Strings& some, const Strings& others)
{
    const Categories known(some);
    std::set<std::optional<std::size_t>> found;
    for (const auto& name : others)
        found.insert(known.find(name));
    return some.size() == others.size() && found.size() == some.size() && !found.contains(std::nullopt);
}

std::size_t positiveOf(const Strings& classes, const std::array<std::int64_t, 2>& counts)
{
    const bool first = meansYes(classes[0], classes[1]);
    if (first != meansYes(classes[1], classes[0]))
        return first ? 0 : 1;
    return counts[0] < counts[1] ? 0 : 1;
}

} // namespace trainyard
