#pragma once

#include "base/text.h"
#include "client/engine_client.h"

namespace trainyard {

enum class Exit : std::uint8_t { Success = 0, Failed = 1, BadInput = 2, Refused = 3, NoEngine = 4 };

// All that a command line can say. Each command reads its own part.
struct Arguments {
    std::string workspace;
    bool json = false;

    Strings command; // what follows --

    // By the names that the Grammar has.
    std::map<std::string, Strings> given;

    bool has(const std::string& key) const { return given.contains(key); }
    Strings all(const std::string& key) const { return has(key) ? given.at(key) : Strings(); }
    std::string text(const std::string& key) const { return join(all(key)); }
    // Empty if it was not given. Throws if it is not a whole number.
    std::optional<std::int64_t> whole(const std::string& key) const;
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

// The `compute` that --workers, --gpus and --target stand for.
Json computeOf(const Arguments& arguments);

Exit runProjectCommand(const Invocation& call);
Exit filesCommand(const Invocation& call);
// Follows a run that was just started, unless the user said --detach. A project's command shows its output.
Exit attendRun(const Invocation& call, const api::Run& run, bool showsOutput = false);

Exit trackingEnvironmentCommand(const Invocation& call);

Exit doctorCommand(const Invocation& call);
Exit windowCommand(const Invocation& call);

} // namespace trainyard
