#include "model_format/words.h"

#include "model_format/special_words.h"

#include <array>
#include <climits>
#include <clocale>
#include <cwchar>
#include <cwctype>

namespace trainyard {

std::string_view unpadded(std::string_view text)
{
    constexpr std::string_view kHardSpace = "\u00A0";
    if (!text.empty() && text.front() > ' ' && text.back() > ' ' && (text.front() & 0x80) == 0 &&
        (text.back() & 0x80) == 0)
        return text;
    for (text = trimmed(text); text.starts_with(kHardSpace);)
        text = trimmed(text.substr(kHardSpace.size()));
    while (text.ends_with(kHardSpace))
        text = trimmed(text.substr(0, text.size() - kHardSpace.size()));
    return text;
}

std::string caseFolded(std::string_view text)
{
    static const locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; }))
        return lowered(text);
    const locale_t former = ::uselocale(unicode);
    std::string folded;
    std::mbstate_t state{};
    while (!text.empty()) {
        wchar_t letter = 0;
        const std::size_t size = std::mbrtowc(&letter, text.data(), text.size(), &state);
        if (size == 0 || size > text.size())
            break;
        std::array<char, MB_LEN_MAX> bytes{};
        // By way of upper case, so that letters with two lower-case forms meet.
        const auto lower = static_cast<wchar_t>(std::towlower(std::towupper(static_cast<wint_t>(letter))));
        folded.append(bytes.data(), std::wcrtomb(bytes.data(), lower, &state));
        text.remove_prefix(size);
    }
    ::uselocale(former);
    return replaced(folded.append(text), "ß", "ss");
}

std::optional<bool> truthOf(std::string_view text)
{
    if (isOneOf(text, kTrueWords))
        return true;
    if (isOneOf(text, kFalseWords))
        return false;
    return std::nullopt;
}

Strings wordsOf(std::string_view name)
{
    Strings words(1);
    char before = 0;
    for (const char c : name) {
        const bool upper = c >= 'A' && c <= 'Z';
        const bool letter = upper || (c >= 'a' && c <= 'z') || (c & 0x80) != 0;
        if (!words.back().empty() && (!letter || (upper && before >= 'a' && before <= 'z')))
            words.emplace_back();
        if (letter)
            words.back() += c;
        before = c;
    }
    std::erase(words, "");
    std::ranges::transform(words, words.begin(), caseFolded);
    return words;
}

} // namespace trainyard
