#pragma once

#include "base/text.h"

// A command as a person types it, and the flags in it.
namespace trainyard {

// Splits at spaces as a shell does, but keeps each placeholder whole.
Strings splitWords(std::string_view line, bool* needsShell = nullptr);
// A line that needs a shell, for a pipe or a variable, becomes sh -c LINE.
Strings splitCommandLine(std::string_view line);
// The line that splitCommandLine() reads as these words.
std::string commandLineOf(const Strings& words);

// A flag or positional argument that a script declares.
struct ScriptFlag {
    Strings names; // such as --rate and -r; a positional argument has one, without a dash
    std::string help;
    std::string fallback;  // the script's default
    std::string suggested; // for a required flag, where a value is evident
    Strings choices;
    bool required = false;
    bool isSwitch = false; // takes no value
    bool many = false;     // takes several

    bool isPositional() const { return !names.at(0).starts_with('-'); }
    bool operator==(const ScriptFlag&) const = default;
};

// The words that follow a script in a command. Those that no flag accounts for stay as they are.
class ScriptArguments {
public:
    ScriptArguments(std::vector<ScriptFlag> flags, Strings words)
        : m_flags(std::move(flags)), m_words(std::move(words))
    {
    }

    const Strings& words() const { return m_words; }
    // Returns nothing if the flag is not given.
    std::optional<Strings> valuesOf(const ScriptFlag& flag) const;
    // Nothing removes the flag.
    void set(const ScriptFlag& flag, const std::optional<Strings>& values);

private:
    struct Span {
        std::ptrdiff_t begin;
        std::ptrdiff_t end;
        bool given = true;
    };

    // Returns the flag's words, or else the place for them.
    Span locate(const ScriptFlag& wanted) const;

    std::vector<ScriptFlag> m_flags;
    Strings m_words;
};

} // namespace trainyard
