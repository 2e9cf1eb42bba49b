#pragma once

#include "support/tracking.h"

namespace trainyard {

// Runs a pipeline named sweep, whose step `train` reports these lines. Returns the run's id.
inline std::string runReporting(const Sandbox& box, const std::vector<Json>& lines,
                                const Json& params = Json::object(), Strings arguments = {})
{
    std::string text;
    for (const auto& line : lines)
        text += jsonText(line) + "\n";
    const Json command = {"sh", "-c", R"(cat "$0" > "$TRAINYARD_METRICS")",
                          box.write("lines", text).native()};
    const Json pipeline = {{"version", 1},
                           {"name", "sweep"},
                           {"params", params},
                           {"steps", {{"train", {{"uses", "command"}, {"run", command}}}}}};
    arguments.emplace_back("--no-cache");
    return box.runText(jsonText(pipeline), arguments).at("id");
}

// Ten steps of train/loss, which falls from 10 * rate to rate. At steps 4 and 9, val/loss is `gap` above it.
inline std::string runSweep(const Sandbox& box, double rate, double gap, const Strings& arguments = {})
{
    std::vector<Json> lines;
    for (int step = 0; step < 10; ++step) {
        Json& line = lines.emplace_back(Json{{"step", step}, {"train/loss", rate * (10 - step)}});
        if (step % 5 == 4)
            line["val/loss"] = rate * (10 - step) + gap;
    }
    return runReporting(box, lines, {{"rate", rate}, {"gap", gap}, {"same", 7}}, arguments);
}

// A run of the sandbox's project, or of the one that `arguments` name, which registers that model.
inline void registerModel(const Sandbox& box, const std::string& name, const Strings& arguments = {})
{
    std::string rows = "x,y\n";
    for (int row = 0; row < 60; ++row)
        rows += phrase("%1,%2\n", row % 9, row % 9 * 2 + row % 7 + name.front());
    box.write("rows.csv", rows);
    const Json run = box.runText(phrase(R"(version: 1
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  train: {uses: train.trees, inputs: {train: load.table}, with: {target: y, task: regression}}
  keep: {uses: model.register, inputs: {model: train.model}, with: {name: %1}}
)",
                                        name),
                                 arguments);
    if (run.at("state") != "succeeded")
        qFatal("No model was registered: %s", plainText(run.at("reason")).c_str());
}

} // namespace trainyard
