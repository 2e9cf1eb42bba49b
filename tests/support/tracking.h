#pragma once

#include "client/engine_client.h"
#include "support/sandbox.h"

namespace trainyard {

// A pipeline whose step `train` runs train.py with that Python. `settings` are further lines of the step.
inline std::string scriptPipeline(const Sandbox& box, const fs::path& python, const std::string& script,
                                  const std::string& settings = {})
{
    box.write("train.py", script);
    return phrase("version: 1\nname: script\nsteps:\n  train:\n    uses: command\n    code: [train.py]\n    "
                  "run: [%1, train.py]\n    %2\n",
                  jsonText(python.native()), settings);
}

// Starts the engine with the sandbox's environment, which a client in this process would not give it.
inline std::unique_ptr<EngineClient> clientOf(const Sandbox& box)
{
    box.trainyard({"engine", "start"});
    return std::make_unique<EngineClient>(Workspace::locate(box.workspace), [](const std::string&) {});
}

// [[step, value], ...]
inline Json pointsOf(const Sandbox& box, const Json& run, const std::string& step, const std::string& name,
                     const Strings& flags = {})
{
    Strings arguments{"metrics", plainText(run), step, name};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    Json points = box.json(arguments);
    for (auto& point : points) {
        if (point.is_object())
            point = Json::array({point.at("step"), point.at("value")});
    }
    return points;
}

inline Json fieldOfEach(const Json& items, const std::string& field)
{
    Json values = Json::array();
    for (const auto& item : items)
        values.push_back(member(item, field));
    return values;
}

} // namespace trainyard
