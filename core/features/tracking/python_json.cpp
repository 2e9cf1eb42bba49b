#include "features/tracking/python_json.h"

#include "base/text.h"

namespace trainyard {

Json parsePythonJson(std::string_view text)
{
    constexpr int kDeepest = 100;
    std::string strict;
    strict.reserve(text.size());
    int depth = 0;
    bool quoted = false;
    while (!text.empty()) {
        const char letter = text.front();
        std::string_view taken = text.substr(0, quoted && letter == '\\' ? 2 : 1);
        bool isWord = false;
        if (letter == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
            for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
                if (letter == word.front() && text.starts_with(word))
                    std::tie(taken, isWord) = std::pair(word, true);
            }
        }
        if (depth > kDeepest)
            return {};
        if (isWord)
            strict += phrase("\"%1\"", taken);
        else
            strict += taken;
        text.remove_prefix(taken.size());
    }
    Json value = Json::parse(strict, nullptr, false);
    return value.is_discarded() ? Json() : std::move(value);
}

} // namespace trainyard
