#pragma once

#include "support/sandbox.h"

namespace trainyard {

// A sandbox whose triggers are managed through the command line.
class TriggerBox : public Sandbox {
public:
    Json add(const std::string& name, const std::string& file, Strings arguments) const
    {
        arguments.insert(arguments.begin(), {"triggers", "add", name, file});
        Json trigger = json(arguments);
        if (trigger.contains("error"))
            qFatal("The trigger was not added: %s", plainText(trigger.at("error")).c_str());
        return trigger;
    }

    Json trigger(const std::string& name) const { return json({"triggers", "show", name}); }

    // Oldest first.
    Json history(const std::string& name) const
    {
        Json firings = json({"triggers", "history", name, "--limit", "1000"});
        std::reverse(firings.begin(), firings.end());
        return firings;
    }

    // Waits until it has that many events and all have come to an end, and gives those ends.
    Strings outcomes(const std::string& name, std::size_t count) const
    {
        Strings ends;
        std::ignore = eventually([&] {
            ends.clear();
            for (const auto& firing : history(name))
                ends.push_back(firing.at(firing.at("run_state").is_null() ? "state" : "run_state"));
            return ends.size() >= count && !contains(ends, "waiting") && !contains(ends, "running");
        });
        return ends;
    }

    // The parameter of each run that the trigger started, oldest first.
    Json given(const std::string& name, const std::string& parameter) const
    {
        Json values = Json::array();
        for (const auto& run : json({"runs", "list", "--limit", "1000"})) {
            if (run.at("tags").value("trigger", "") == name)
                values.insert(values.begin(), run.at("params").at(parameter));
        }
        return values;
    }

    fs::path renameIn(const std::string& name, std::string_view content) const
    {
        fs::rename(write("draft", content), path(name));
        return path(name);
    }
};

inline Strings successes(std::size_t count)
{
    Strings ends(count, "succeeded");
    return ends;
}

} // namespace trainyard
