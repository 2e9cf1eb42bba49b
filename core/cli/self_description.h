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

// In roff.
std::string manualPage(const CommandOutline& program);
// The commands or options that may stand in place of the last word. None where a file may.
Strings completions(const CommandOutline& program, const Strings& words);

} // namespace trainyard
