#include "pipeline/editing/command_line.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainyard {
namespace {

constexpr std::string_view kShellMarks = "|&;<>$`*";

// Returns 0 unless the text starts with a placeholder.
std::size_t placeholderLength(std::string_view text)
{
    const auto end = text.starts_with("${{") ? text.find("}}") : std::string_view::npos;
    return end == std::string_view::npos ? 0 : end + 2;
}

bool setsVariable(std::string_view line)
{
    static const QRegularExpression assignment(R"(^\s*[A-Za-z_]\w*=)");
    return assignment.match(QString::fromUtf8(QByteArrayView(line))).hasMatch();
}

bool needsQuotes(std::string_view word)
{
    for (std::size_t i = 0; i < word.size(); ++i) {
        if (const std::size_t length = placeholderLength(word.substr(i)))
            i += length - 1;
        else if (kShellMarks.find(word[i]) != std::string_view::npos ||
                 std::string_view(" \t\r\n'\"\\").find(word[i]) != std::string_view::npos)
            return true;
    }
    return word.empty();
}

bool looksLikeFlag(const std::string& word)
{
    return word.size() > 1 && word.starts_with('-') && !parseNumber(word);
}

} // namespace

Strings splitWords(std::string_view line, bool* needsShell)
{
    Strings words;
    bool inWord = false;
    char quote = 0;
    const auto append = [&](std::string_view text) {
        if (!std::exchange(inWord, true))
            words.emplace_back();
        words.back() += text;
    };
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        const std::string_view next = line.substr(i + 1, 1);
        if (quote != 0 ? c == quote : c == '\'' || c == '"') {
            quote = quote == 0 ? c : '\0';
            append({});
        } else if (quote == '\'') {
            append({&c, 1});
        } else if (const std::size_t length = placeholderLength(line.substr(i))) {
            append(line.substr(i, length));
            i += length - 1;
        } else if (c == '\\' && (quote == 0 || next.find_first_of("\"\\$`\n") == 0)) {
            if (next != "\n" && !next.empty())
                append(next);
            ++i;
        } else if (quote == 0 && trimmed({&c, 1}).empty()) {
            inWord = false;
        } else {
            if (needsShell && (quote == 0 ? kShellMarks : "$`").find(c) != std::string_view::npos)
                *needsShell = true;
            append({&c, 1});
        }
    }
    return words;
}

Strings splitCommandLine(std::string_view line)
{
    bool needsShell = setsVariable(line);
    const Strings words = splitWords(line, &needsShell);
    return needsShell ? Strings{"sh", "-c", std::string(trimmed(line))} : words;
}

std::string commandLineOf(const Strings& words)
{
    Strings spelled;
    for (const auto& word : words)
        spelled.push_back(needsQuotes(word) || (spelled.empty() && setsVariable(word))
                              ? "'" + replaced(word, "'", R"('\'')") + "'"
                              : word);
    return join(spelled, " ");
}

ScriptArguments::Span ScriptArguments::locate(const ScriptFlag& wanted) const
{
    const auto isValue = [this](std::ptrdiff_t at) {
        return at < std::ssize(m_words) && !looksLikeFlag(m_words.begin()[at]);
    };
    auto positional = m_flags.begin();
    std::ptrdiff_t afterPositionals = 0;
    for (std::ptrdiff_t begin = 0, end = 1; begin < std::ssize(m_words); begin = end++) {
        const std::string& word = m_words.begin()[begin];
        const std::string name = word.substr(0, word.find('='));
        auto flag = std::ranges::find_if(m_flags, [&](const auto& one) { return contains(one.names, name); });
        if (isValue(begin)) {
            flag = std::find_if(positional, m_flags.end(), std::mem_fn(&ScriptFlag::isPositional));
            positional = flag == m_flags.end() ? flag : flag + 1;
        }
        const bool known = flag != m_flags.end();
        if (!isValue(begin) && name == word && !(known && flag->isSwitch) && isValue(end))
            ++end;
        while (known && flag->many && isValue(end))
            ++end;
        if (known && flag->names == wanted.names)
            return {begin, end};
        if (isValue(begin))
            afterPositionals = end;
    }
    const std::ptrdiff_t place = wanted.isPositional() ? afterPositionals : std::ssize(m_words);
    return {place, place, false};
}

std::optional<Strings> ScriptArguments::valuesOf(const ScriptFlag& flag) const
{
    const Span span = locate(flag);
    if (!span.given)
        return std::nullopt;
    Strings values(m_words.begin() + span.begin, m_words.begin() + span.end);
    if (flag.isPositional())
        return values;
    if (const auto equals = values.front().find('='); equals != std::string::npos)
        values.front().erase(0, equals + 1);
    else
        values.erase(values.begin());
    return values;
}

void ScriptArguments::set(const ScriptFlag& flag, const std::optional<Strings>& values)
{
    Strings words = values.value_or(Strings());
    if (!flag.isPositional() && words.size() == 1 && looksLikeFlag(words[0]))
        words[0] = flag.names[0] + "=" + words[0];
    else if (!flag.isPositional() && values)
        words.insert(words.begin(), flag.names[0]);
    const Span span = locate(flag);
    m_words.insert(m_words.erase(m_words.begin() + span.begin, m_words.begin() + span.end), words.begin(),
                   words.end());
}

} // namespace trainyard
