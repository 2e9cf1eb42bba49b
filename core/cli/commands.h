#pragma once

#include "base/text.h"
#include "client/engine_client.h"

namespace trainyard {

enum class Exit : std::uint8_t { Success = 0, Failed = 1, BadInput = 2, Refused = 3, NoEngine = 4 };

// All that a command line can say. Each command reads its own part.
struct Arguments {
    std::string workspace;
    bool json = false;

    std::string file;
    Strings params;
    std::string until;
    Strings force;
    bool noCache = false;
    bool noContainers = false;
    bool detach = false;
    Strings command; // what follows --
    Json compute;

    std::string run;
    std::string step;
    std::string name;
    std::string output;
    Strings items;
    std::string filter;
    std::string sort;
    bool descending = false;
    QueryValues query;
    bool follow = false;

    // What was declared through a Grammar.
    std::map<std::string, Strings> given;

    bool has(const std::string& key) const { return given.contains(key); }
    Strings all(const std::string& key) const { return has(key) ? given.at(key) : Strings(); }
    std::string text(const std::string& key) const { return join(all(key)); }
    // Empty if it was not given. Throws if it is not a whole number.
    std::optional<std::int64_t> whole(const std::string& key) const;
    // A number in `query`, if its flag was given.
    std::optional<std::int64_t> queryNumber(const std::string& name) const
    {
        return query.contains(name) ? parseInteger(query.at(name)) : std::nullopt;
    }
};

struct Invocation {
    const Arguments& arguments;
    EngineClient& client;

    // With --json, prints `value`; otherwise what `describe` gives.
    Exit show(const Json& value, const std::function<std::string()>& describe) const;
    template <typename Answer>
    Exit show(const Answer& answer, const std::function<std::string()>& describe) const
    {
        return show(arguments.json ? api::encode(answer) : Json(), describe);
    }
};

// Throws on an item without '='.
std::map<std::string, std::string> assignments(const Strings& items);

Exit validateCommand(const Invocation& call);
Exit planCommand(const Invocation& call);
Exit runCommand(const Invocation& call);
Exit stepsCommand(const Invocation& call);

Exit listRunsCommand(const Invocation& call);
Exit showRunCommand(const Invocation& call);
Exit waitCommand(const Invocation& call);
Exit cancelCommand(const Invocation& call);
Exit retryCommand(const Invocation& call);
Exit logsCommand(const Invocation& call);
Exit metricsCommand(const Invocation& call);
Exit runProjectCommand(const Invocation& call);
Exit filesCommand(const Invocation& call);
// Follows a run that was just started, unless the user said --detach. A project's command shows its output.
Exit attendRun(const Invocation& call, const api::Run& run, bool showsOutput = false);

Exit tableCommand(const Invocation& call);
Exit renameCommand(const Invocation& call);
Exit noteCommand(const Invocation& call);
Exit tagCommand(const Invocation& call);
Exit untagCommand(const Invocation& call);
Exit deleteCommand(const Invocation& call);
Exit importCommand(const Invocation& call);
Exit trackingEnvironmentCommand(const Invocation& call);
Exit settingsCommand(const Invocation& call);
Exit hostsCommand(const Invocation& call);

Exit doctorCommand(const Invocation& call);
Exit windowCommand(const Invocation& call);

} // namespace trainyard
