#pragma once

#include "cli/commands.h"

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace trainyard {

using Action = std::function<Exit(const Invocation&)>;

// Declares commands without CLI11's header, which is slow to compile. A name is NAME for a positional
// argument, or such as "-o,--output"; its value is found in `Arguments` under the last spelling.
class Grammar {
public:
    // Usually a positional argument is required, and an option is not.
    enum class Need : std::uint8_t { Usual, Required, Optional };

    Grammar(CLI::App& app, Arguments& arguments, Action& action)
        : m_app(&app), m_arguments(&arguments), m_action(&action)
    {
    }

    // Finds it, if it has been declared.
    Grammar group(const std::string& name, const std::string& help = {}) const;
    Grammar command(const std::string& name, const std::string& help, Action chosen) const;

    Grammar takes(const std::string& name, const std::string& help, Need need = Need::Usual) const;
    Grammar takesMany(const std::string& name, const std::string& help, Need need = Need::Usual) const;
    Grammar flag(const std::string& name, const std::string& help) const;
    // What the help calls the value of the option that was declared last.
    Grammar valueIs(const std::string& what) const;
    Grammar footer(const std::string& text) const;

private:
    CLI::App* m_app;
    Arguments* m_arguments;
    Action* m_action;
};

// A command whose first argument is RUN.
inline Grammar commandOnRun(const Grammar& parent, const std::string& name, const std::string& help,
                            Action chosen)
{
    return parent.command(name, help, std::move(chosen))
        .takes("RUN", "A run's id, the start of it, or latest");
}

void addPipelineCommands(const Grammar& root);
void addRunCommands(const Grammar& root);
void addTrackingCommands(const Grammar& root);
void addModelCommands(const Grammar& root);
void addComparisonCommands(const Grammar& root);
void addMediaCommand(const Grammar& root);
void addRunDiffCommand(const Grammar& root);
void addReportCommands(const Grammar& root);
void addStudyCommands(const Grammar& root);
void addTriggerCommands(const Grammar& root);
void addUpkeepCommands(const Grammar& root);
void addEndpointCommands(const Grammar& root);
void addRolloutCommands(const Grammar& root);
void addNoticeCommands(const Grammar& root);
void addTargetCommands(const Grammar& root);
void addHealthCommands(const Grammar& root);
void addAccessCommands(const Grammar& root);
void addEngineCommands(const Grammar& root);
void addVertexCommand(const Grammar& root);
void addBucketCommands(const Grammar& root);
void addMachineCommands(const Grammar& root);

} // namespace trainyard
