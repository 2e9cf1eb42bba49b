#include "pipeline/command_words.h"

#include "pipeline/project.h"
#include "pipeline/project_files.h"
#include "protocol/secrets.h"

namespace trainyard {
namespace {

// What comes before it belongs to an interpreter or a launcher.
std::size_t scriptPosition(const Strings& command)
{
    for (std::size_t i = 0; i < command.size(); ++i) {
        const bool isModule =
            i > 0 && command[i - 1] == "-m" && !command[i].starts_with("torch.distributed.");
        if (isModule || (isSourceFile(command[i]) && command[i].find_first_of("=\n;") == std::string::npos))
            return i;
    }
    return 0;
}

bool isFlagWord(const std::string& word)
{
    return word.size() > 1 && word.starts_with('-') && !parseNumber(word);
}

// 3.10 and 007 stay as they were typed.
Json flagValue(const std::string& text)
{
    const auto number = parseNumber(text);
    const bool padded = text.find('.') != std::string::npos && text.ends_with('0') && !text.ends_with(".0");
    // A commit, where 1e6 is a number.
    const bool hexadecimal = text.find_first_of(".-+") == std::string::npos &&
                             text.find('e') != std::string::npos && text.find('e') > 2;
    if (!number || padded || hexadecimal || text.size() > 15 || !Json::accept(text))
        return text;
    return parseJson(text, "A flag");
}

std::string flagName(const std::string& word)
{
    const std::string name = word.substr(0, word.find('='));
    return name.substr(std::min(name.find_first_not_of("-+"), name.size()));
}

} // namespace

std::string runNameOf(const Strings& command)
{
    const auto script = command.begin() + static_cast<std::ptrdiff_t>(scriptPosition(command));
    Strings words(script, command.end());
    words.front() = fs::path(words.front()).filename();
    return shortened(replaced(join(words, " "), "\n", " "), 80);
}

Json flagsOf(const Strings& command)
{
    Json flags = Json::object();
    for (std::size_t i = scriptPosition(command) + 1; i < command.size(); ++i) {
        const std::string& word = command[i];
        std::string name = flagName(word);
        if (const auto equals = word.find('='); equals != std::string::npos) {
            if (!name.empty() && name.find_first_of(" \n/?") == std::string::npos)
                flags[name] = flagValue(word.substr(equals + 1));
            continue;
        }
        if (!isFlagWord(word) || name.empty())
            continue;
        Strings values;
        while (i + 1 < command.size() && !isFlagWord(command[i + 1]) &&
               (values.empty() || command[i + 1].find('=') == std::string::npos))
            values.push_back(command[++i]);
        // papermill's way of writing NAME=VALUE
        if (word == "-p" && values.size() == 2) {
            name = values.front();
            values.erase(values.begin());
        }
        // To a shell or to Python, this one gives the program.
        if (word != "-c" || scriptPosition(command) > 0)
            flags[name] = values.empty() ? Json(true) : flagValue(join(values, " "));
    }
    return flags;
}

Strings withoutCredentials(Strings command, Environment& variables)
{
    const Strings secrets = secretVariables(variables);
    for (std::size_t i = 1; i < command.size(); ++i) {
        std::string& word = command[i];
        for (const auto& name : secrets)
            word = replaced(word, variables.at(name), secretMark(name));
        const auto equals = word.find('=');
        std::string value(passwordInAddress(word));
        if (equals != std::string::npos && word.find(' ') > equals && looksSecret(flagName(word)))
            value = word.substr(equals + 1);
        else if (isFlagWord(command[i - 1]) && command[i - 1].find('=') == std::string::npos &&
                 !isFlagWord(word) && looksSecret(flagName(command[i - 1])))
            value = word;
        const std::string name = phrase("TRAINYARD_ARGUMENT_%1_SECRET", i);
        if (value.find("***") != std::string::npos || secretVariables({{name, value}}).empty())
            continue;
        variables[name] = value;
        word.replace(word.rfind(value), value.size(), secretMark(name));
    }
    return command;
}

} // namespace trainyard
