#pragma once

#include "base/text.h"

namespace trainyard {

// A command as --help shows it.
struct CommandOutline {
    struct Argument {
        Strings spellings; // a positional argument has one, without a dash
        std::string help;
        bool takesValue = false;
    };

    std::string name;
    std::string help;
    std::vector<Argument> arguments;
    std::vector<CommandOutline> commands;
};

// Returns the page in roff format.
std::string manualPage(const CommandOutline& program);
// Returns the commands or options that complete the last word. Empty where an option's value or a file is
// expected.
Strings completions(const CommandOutline& program, const Strings& words);

} // namespace trainyard
