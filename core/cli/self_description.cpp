#include "cli/self_description.h"

#include "contract/conventions.h"

#include <algorithm>

namespace trainyard {
namespace {

std::string roff(const std::string& text)
{
    return "\\&" + replaced(replaced(text, "\\", "\\e"), "-", "\\-");
}

std::string entry(const std::string& term, const std::string& help)
{
    return phrase(".TP\n\\fB%1\\fR\n%2\n", roff(term), roff(help));
}

std::string entriesOfArguments(const CommandOutline& command)
{
    std::string text;
    for (const auto& argument : command.arguments) {
        const bool valued = argument.takesValue && argument.spellings.front().starts_with('-');
        text += entry(join(argument.spellings) + (valued ? " VALUE" : ""), argument.help);
    }
    return text;
}

std::string entriesOfCommands(const CommandOutline& parent, const std::string& prefix)
{
    std::string text;
    for (const auto& command : parent.commands) {
        const std::string name = phrase("%1 %2", prefix, command.name);
        text += entry(name, command.help);
        if (!command.arguments.empty())
            text += phrase(".RS\n%1.RE\n", entriesOfArguments(command));
        text += entriesOfCommands(command, name);
    }
    return text;
}

} // namespace

std::string manualPage(const CommandOutline& program)
{
    return phrase(".TH TRAINYARD 1 \"\" \"Trainyard %1\"\n.SH NAME\ntrainyard \\- %2\n.SH SYNOPSIS\n"
                  "\\fBtrainyard\\fR [\\fIOPTIONS\\fR] [\\fIFILE\\fR | \\fICOMMAND\\fR]\n"
                  ".SH OPTIONS\n%3.SH COMMANDS\n%4.SH EXIT STATUS\n%5"
                  ".SH SEE ALSO\nThe manual, in \\fIshare/doc/trainyard\\fR of the installation.\n",
                  productVersion(), roff(program.help), entriesOfArguments(program),
                  entriesOfCommands(program, program.name),
                  entry("0", "Success") + entry("1", "The run failed or was cancelled") +
                      entry("2", "Bad input") + entry("3", "A gate refused") +
                      entry("4", "No engine could be reached"));
}

Strings completions(const CommandOutline& program, const Strings& words)
{
    const CommandOutline* command = &program;
    auto arguments = program.arguments;
    bool wantsValue = false;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (std::exchange(wantsValue, false))
            continue;
        if (const auto inner = std::ranges::find(command->commands, words[i], &CommandOutline::name);
            inner != command->commands.end()) {
            command = &*inner;
            arguments.insert(arguments.end(), inner->arguments.begin(), inner->arguments.end());
        }
        wantsValue = words[i].starts_with('-') && std::ranges::any_of(arguments, [&](const auto& argument) {
                         return argument.takesValue && contains(argument.spellings, words[i]);
                     });
    }
    const std::string typed = words.empty() ? "" : words.back();
    Strings choices;
    for (const auto& inner : command->commands)
        choices.push_back(inner.name);
    for (const auto& argument : arguments) {
        if (typed.starts_with('-'))
            choices.insert(choices.end(), argument.spellings.begin(), argument.spellings.end());
    }
    std::erase_if(choices,
                  [&](const std::string& choice) { return wantsValue || !choice.starts_with(typed); });
    return choices;
}

} // namespace trainyard
