#include "cli/command_line.h"

#include "cli/board_commands.h"
#include "cli/grammar.h"
#include "cli/self_description.h"
#include "cli/terminal.h"
#include "contract/conventions.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <QUrl>

namespace trainyard {
namespace {

class CommandLine {
public:
    CommandLine()
        : m_app("Machine-learning pipelines, training and a model registry, on your own machines.",
                "trainyard")
    {
        m_app.fallthrough();
        m_app.require_subcommand(0, 1);
        m_app.set_version_flag("--version", "trainyard " + productVersion());
        m_app.add_option_function<std::string>(
            "FILE",
            [this](const std::string& file) {
                // A command's spare argument falls through to here.
                if (!m_app.get_subcommands().empty())
                    throw badInput(phrase("Unexpected argument '%1'. See --help.", file));
                // A desktop may hand a file over as an address.
                arguments.given["FILE"] = {
                    file.starts_with("file://") ? QUrl(file.c_str()).toLocalFile().toStdString() : file};
            },
            "Open the window on this pipeline, or at a trainyard:// link");
        m_app.add_option("--workspace", arguments.workspace,
                         "The workspace; else $TRAINYARD_WORKSPACE, else the user's data folder");
        m_app.add_flag("--json", arguments.json, "Print one JSON value");
        m_app.footer("Exit codes: 0 success, 1 the run failed or was cancelled, 2 bad input, 3 a gate "
                     "refused, 4 no engine.");

        const Grammar root(m_app, arguments, action);
        for (const auto add :
             {addPipelineCommands, addRunCommands,     addTrackingCommands,   addBoardCommands,
              addUpkeepCommands,   addModelCommands,   addComparisonCommands, addMediaCommand,
              addRunDiffCommand,   addReportCommands,  addStudyCommands,      addTriggerCommands,
              addEndpointCommands, addRolloutCommands, addNoticeCommands,     addTargetCommands,
              addHealthCommands,   addAccessCommands,  addVertexCommand,      addBucketCommands,
              addMachineCommands,  addEngineCommands})
            add(root);
    }

    CLI::App& app() { return m_app; }

    Arguments arguments;
    Action action = windowCommand;

private:
    CLI::App m_app;
};

CommandOutline outlineOf(const CLI::App& command)
{
    CommandOutline outline{command.get_name(), command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        Strings spellings;
        for (const auto& name : option->get_snames())
            spellings.push_back("-" + name);
        for (const auto& name : option->get_lnames())
            spellings.push_back("--" + name);
        if (option != command.get_help_ptr() || !command.get_parent())
            outline.arguments.push_back({spellings.empty() ? Strings{option->get_name()} : spellings,
                                         option->get_description(), option->get_items_expected_max() > 0});
    }
    for (const CLI::App* inner : command.get_subcommands({}))
        outline.commands.push_back(outlineOf(*inner));
    return outline;
}

// For the shells' completion scripts, and for packaging. Returns whether that was the request.
bool describesItself(const CLI::App& program, const Strings& words)
{
    if (words.empty() || (words[0] != "--complete" && words[0] != "--manual"))
        return false;
    printLine(words[0] == "--manual"
                  ? manualPage(outlineOf(program))
                  : join(completions(outlineOf(program), {words.begin() + 1, words.end()}), "\n"));
    return true;
}

void refuseMisspelledCommand(const CLI::App& program, const std::string& file)
{
    if (!program.get_subcommands().empty() || file.empty() || file.starts_with(kLinkScheme) ||
        fs::exists(file))
        return;
    const auto command = closestName(file, completions(outlineOf(program), {}));
    throw badInput(phrase("'%1' is neither a command nor a file.%2", file,
                          command ? phrase(" Did you mean '%1'?", *command) : ""));
}

int reportFailure(const Error& error, bool json)
{
    printLine(error.what(), stderr);
    if (json)
        printLine(jsonText(api::encode(api::Refusal{error.what()}), 2));
    const ErrorCode code = error.code();
    return static_cast<int>(code == ErrorCode::Unreachable ? Exit::NoEngine
                            : code == ErrorCode::Internal  ? Exit::Failed
                                                           : Exit::BadInput);
}

} // namespace

Grammar Grammar::group(const std::string& name, const std::string& help) const
{
    CLI::App* existing = nullptr;
    for (CLI::App* command : m_app->get_subcommands(std::function<bool(CLI::App*)>()))
        existing = command->get_name() == name ? command : existing;
    return {existing ? *existing : *m_app->add_subcommand(name, help)->require_subcommand(1), *m_arguments,
            *m_action};
}

Grammar Grammar::command(const std::string& name, const std::string& help, Action chosen) const
{
    return {*m_app->add_subcommand(name, help)->callback([action = m_action, chosen = std::move(chosen)] {
                *action = chosen;
            }),
            *m_arguments, *m_action};
}

Grammar Grammar::takes(const std::string& name, const std::string& help, Need need) const
{
    m_app
        ->add_option_function<std::string>(
            name,
            [&given = m_arguments->given, key = split(name, ',').back()](const std::string& value) {
                given[key] = {value};
            },
            help)
        ->required(need == Need::Required || (need == Need::Usual && !name.starts_with('-')));
    return *this;
}

Grammar Grammar::takesMany(const std::string& name, const std::string& help, Need need) const
{
    m_app
        ->add_option_function<Strings>(
            name,
            [&given = m_arguments->given, key = split(name, ',').back()](const Strings& values) {
                given[key] = values;
            },
            help)
        ->allow_extra_args(!name.starts_with('-'))
        ->required(need == Need::Required || (need == Need::Usual && !name.starts_with('-')));
    return *this;
}

Grammar Grammar::valueIs(const std::string& what) const
{
    m_app->get_options().back()->type_name(what);
    return *this;
}

Grammar Grammar::footer(const std::string& text) const
{
    m_app->footer(text);
    return *this;
}

Grammar Grammar::flag(const std::string& name, const std::string& help) const
{
    m_app->add_flag_callback(
        name, [&given = m_arguments->given, key = split(name, ',').back()] { given[key] = {}; }, help);
    return *this;
}

std::optional<std::int64_t> Arguments::whole(const std::string& key) const
{
    const auto number = parseInteger(text(key));
    if (!number && !text(key).empty())
        throw badInput(phrase("%1 must be a whole number, not '%2'.", key, shortened(text(key))));
    return number;
}

Exit Invocation::show(const Json& value, const std::function<std::string()>& describe) const
{
    printLine(arguments.json ? jsonText(value, 2) : describe());
    return Exit::Success;
}

std::map<std::string, std::string> assignments(const Strings& items)
{
    std::map<std::string, std::string> values;
    for (const auto& item : items) {
        const auto equals = item.find('=');
        if (equals == std::string::npos)
            throw badInput(phrase("'%1' should have the form NAME=VALUE.", item));
        values[item.substr(0, equals)] = item.substr(equals + 1);
    }
    return values;
}

int commandLineMain(int argc, char** argv)
{
    CommandLine line;
    if (describesItself(line.app(), Strings(argv + 1, argv + argc)))
        return 0;
    // What follows -- is the user's own command line, whatever it looks like.
    const Strings words(argv, argv + argc);
    const auto divider = std::ranges::find(words, "--");
    const bool hasCommand =
        divider != words.end() && std::any_of(words.begin(), divider, [](const std::string& word) {
            return word == "run" || word == "vertex";
        });
    if (hasCommand) {
        line.arguments.command.assign(divider + 1, words.end());
        argc = static_cast<int>(divider - words.begin());
    }
    // Parsing may fail before it reaches this flag.
    const bool wantsJson = contains(Strings(argv, argv + argc), "--json");
    try {
        line.app().parse(argc, argv);
        refuseMisspelledCommand(line.app(), line.arguments.text("FILE"));
        if (hasCommand && !line.app().got_subcommand("run") && !line.app().got_subcommand("vertex"))
            throw badInput("Only `trainyard run` and `trainyard vertex` take a command after --.");
        EngineClient client(Workspace::locate(line.arguments.workspace),
                            [](const std::string& notice) { printLine(notice, stderr); });
        return static_cast<int>(line.action({line.arguments, client}));
    } catch (const CLI::Success& request) {
        return line.app().exit(request);
    } catch (const CLI::ParseError& error) {
        return reportFailure(badInput(phrase("%1. See --help.", error.what())), wantsJson);
    } catch (const std::exception& error) {
        return reportFailure(Error::from(error), wantsJson);
    }
}

} // namespace trainyard
