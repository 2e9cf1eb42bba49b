#include "cli/command_line.h"

#include "api/conventions.h"
#include "cli/commands.h"
#include "cli/terminal.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace trainyard {
namespace {

class Grammar {
public:
    using Action = Exit (*)(const Invocation&);

    Grammar()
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
                arguments.file = file;
            },
            "Open the window on this pipeline");
        m_app.add_option("--workspace", arguments.workspace,
                         "The workspace; else $TRAINYARD_WORKSPACE, else the user's data folder");
        m_app.add_flag("--json", arguments.json, "Print one JSON value");
        m_app.footer("Exit codes: 0 success, 1 the run failed or was cancelled, 2 bad input, 3 a gate "
                     "refused, 4 no engine.");
        addPipelineCommands();
        addRunCommands();
        addTrackingCommands();
        addModelCommands();
        addEngineCommands();
    }

    CLI::App& app() { return m_app; }

    Arguments arguments;
    Action action = windowCommand;

private:
    CLI::App* command(CLI::App& parent, const std::string& name, const std::string& help, Action chosen)
    {
        return parent.add_subcommand(name, help)->callback([this, chosen] { action = chosen; });
    }

    CLI::App& group(const std::string& name, const std::string& help)
    {
        return *m_app.add_subcommand(name, help)->require_subcommand(1);
    }

    static CLI::App* takes(CLI::App* command, const std::string& name, std::string& value,
                           const std::string& help)
    {
        command->add_option(name, value, help)->required();
        return command;
    }

    // A number that goes to the engine under the flag's own name.
    void passesOn(CLI::App* command, const std::string& name, const std::string& help)
    {
        command->add_option_function<std::int64_t>(
            "--" + name, [this, name](std::int64_t value) { arguments.query[name] = toText(value); }, help);
    }

    CLI::App* onPipeline(const std::string& name, const std::string& help, Action chosen)
    {
        auto* added = takes(command(m_app, name, help, chosen), "FILE", arguments.file, "The pipeline");
        added->add_option("-p,--param", arguments.params, "Set a pipeline parameter")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        return added;
    }

    CLI::App* onRun(CLI::App& parent, const std::string& name, const std::string& help, Action chosen)
    {
        return takes(command(parent, name, help, chosen), "RUN", arguments.run,
                     "A run's id, the start of it, or latest");
    }

    void addPipelineCommands()
    {
        onPipeline("validate", "Report every mistake in a pipeline", validateCommand);
        auto* plan = onPipeline("plan", "Say which steps would run, and why", planCommand);
        auto* run = onPipeline("run", "Run a pipeline and show its progress", runCommand);
        for (auto* added : {plan, run}) {
            added->add_flag("--no-cache", arguments.noCache, "Run every step again");
            added->add_option("--force", arguments.force, "Run this step again")
                ->type_name("STEP")
                ->allow_extra_args(false);
            added->add_option("--until", arguments.until, "Run only this step and what it needs")
                ->type_name("STEP");
        }
        run->add_flag("--detach", arguments.detach, "Print the run's id and return at once");
        command(m_app, "steps", "Print the reference of all step types", stepsCommand);
    }

    void addRunCommands()
    {
        CLI::App& runs = group("runs", "Look at and control runs");
        passesOn(command(runs, "list", "List runs, newest first", listRunsCommand), "limit",
                 "At most this many");
        onRun(runs, "show", "Show a run's steps", showRunCommand);
        onRun(runs, "wait", "Follow a run to its end", waitCommand);
        onRun(runs, "cancel", "Stop a run and wait until it has stopped", cancelCommand);
        auto* retry = onRun(runs, "retry",
                            "Run the file again as it is now; what succeeded is cached, and training resumes",
                            retryCommand);
        retry->add_flag("--detach", arguments.detach, "Print the run's id and return at once");
        retry->add_option("-p,--param", arguments.params, "Change one of the run's parameters")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);

        auto* logs = takes(onRun(runs, "logs", "Print a step's logs", logsCommand), "STEP", arguments.step,
                           "The step");
        logs->add_flag("-f,--follow", arguments.follow, "Go on until the step ends");
        auto* metrics = takes(onRun(m_app, "metrics", "Print one metric of a step", metricsCommand), "STEP",
                              arguments.step, "The step");
        takes(metrics, "NAME", arguments.name, "The metric");
        metrics->add_flag_callback(
            "--abandoned", [this] { arguments.query["abandoned"] = "true"; },
            "The points that a resume replaced");
        passesOn(metrics, "buckets", "Reduce to this many minima and maxima");
        for (auto* added : {logs, metrics}) {
            passesOn(added, "attempt", "Only this attempt, from 1");
            passesOn(added, "rank", "Only this worker, from 0");
        }
    }

    void addTrackingCommands()
    {
        CLI::App& runs = *m_app.get_subcommand("runs");
        auto* table = command(runs, "table", "Filter and sort runs, with parameters and metrics as columns",
                              tableCommand);
        table->add_option("--filter", arguments.filter, "Such as 'churn tag:baseline loss<0.3'");
        table
            ->add_option("-c,--column", arguments.items,
                         "param:NAME, last:NAME, best:NAME, gpu_hours or cost")
            ->allow_extra_args(false);
        table->add_option("--sort", arguments.sort, "A column; without it, newest first");
        table->add_flag("--descending", arguments.descending, "Greatest first");
        table->add_option("-o,--output", arguments.output, "Write CSV here")->type_name("FILE");
        passesOn(table, "limit", "At most this many");
        takes(onRun(runs, "rename", "Give a run a name", renameCommand), "NAME", arguments.name, "The name");
        takes(onRun(runs, "note", "Set a run's note", noteCommand), "TEXT", arguments.name, "The note");
        for (auto* added : {onRun(runs, "tag", "Add tags to a run", tagCommand),
                            onRun(runs, "untag", "Remove tags from a run", untagCommand)})
            added->add_option("TAG", arguments.items, "NAME or NAME=VALUE")->required();
        onRun(runs, "delete", "Delete a run with its metrics and logs", deleteCommand);

        takes(command(m_app, "import", "Bring in the runs of a TensorBoard folder", importCommand), "FOLDER",
              arguments.file, "What TensorBoard gets as --logdir");
        command(m_app, "hosts", "Show the CPUs, memory and GPUs in use", hostsCommand);
        command(m_app, "settings", "Show or change the workspace's prices and alert delay", settingsCommand)
            ->add_option("NAME=VALUE", arguments.items, "An empty value restores the default");
    }

    void addModelCommands()
    {
        const auto onModel = [this](CLI::App& parent, const std::string& name, const std::string& help,
                                    Action chosen) {
            return takes(command(parent, name, help, chosen), "MODEL", arguments.model,
                         "NAME@VERSION or NAME@ALIAS; NAME alone is NAME@default");
        };
        CLI::App& models = group("models", "Use the model registry");
        command(models, "list", "List every version", listModelsCommand);
        onModel(models, "show", "Show one version", showModelCommand);
        takes(onModel(models, "alias", "Move an alias to a version", aliasCommand), "ALIAS", arguments.name,
              "The alias");

        auto* predict =
            takes(onModel(m_app, "predict", "Write a model's predictions for a table as CSV", predictCommand),
                  "FILE", arguments.file, "The rows");
        predict->add_option("-o,--output", arguments.output, "Write here rather than to standard output")
            ->type_name("FILE");
        predict->add_option("--with", arguments.readOptions, "Set one of table.read's parameters")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        takes(command(m_app, "lineage", "Show the steps, inputs, code and parameters behind something",
                      lineageCommand),
              "SUBJECT", arguments.name, "A model version, an artifact's digest, or a copy of an artifact");
    }

    void addEngineCommands()
    {
        CLI::App& engine =
            group("engine", "Control the workspace's engine, which otherwise starts on demand");
        command(engine, "start", "Start it", startEngineCommand)
            ->add_flag("--stay", arguments.stay, "Keep it when it is idle");
        command(engine, "env",
                "Start it for good, and print the variables with which a script logs to it through MLflow",
                trackingEnvironmentCommand);
        command(engine, "status", "Show it, without starting it", engineStatusCommand);
        command(engine, "stop", "Stop it; running steps go on", stopEngineCommand);
        command(m_app, "doctor", "Check the programs, the workspace and the GPUs", doctorCommand)
            ->add_flag("--nccl", arguments.nccl,
                       "Also check all-reduce between the GPUs, and measure its bandwidth");
    }

    CLI::App m_app;
};

int reportFailure(const Error& error, bool json)
{
    printLine(error.what(), stderr);
    if (json)
        printLine(jsonText({{"error", error.what()}}, 2));
    const ErrorCode code = error.code();
    return static_cast<int>(code == ErrorCode::Unreachable ? Exit::NoEngine
                            : code == ErrorCode::Internal  ? Exit::Failed
                                                           : Exit::BadInput);
}

} // namespace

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
    Grammar grammar;
    // Parsing may fail before it reaches this flag.
    const bool wantsJson = contains(Strings(argv, argv + argc), "--json");
    try {
        grammar.app().parse(argc, argv);
        EngineClient client(Workspace::locate(grammar.arguments.workspace),
                            [](const std::string& notice) { printLine(notice, stderr); });
        return static_cast<int>(grammar.action({grammar.arguments, client}));
    } catch (const CLI::Success& request) {
        return grammar.app().exit(request);
    } catch (const CLI::ParseError& error) {
        return reportFailure(badInput(phrase("%1. See --help.", error.what())), wantsJson);
    } catch (const std::exception& error) {
        return reportFailure(Error::from(error), wantsJson);
    }
}

} // namespace trainyard
