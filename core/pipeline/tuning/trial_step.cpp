#include "pipeline/tuning/trial_step.h"

#include "pipeline/steps_reader.h"
#include "pipeline/tuning/tuning.h"
#include "pipeline/yaml_writer.h"

#include <algorithm>

namespace trainyard {
namespace {

Template trialLiteral(std::string text)
{
    return {TemplatePart{.text = std::move(text)}};
}

// A shell takes the word after its script for its own name, which would swallow the first flag.
bool endsInShellScript(const std::vector<Template>& run)
{
    if (run.size() < 3)
        return false;
    const std::string option = templateSource(run[run.size() - 2]);
    return contains(Strings{"sh", "bash", "dash", "zsh"},
                    fs::path(templateSource(run[0])).filename().native()) &&
           option.starts_with('-') && !option.starts_with("--") && option.ends_with('c');
}

Step withFlags(Step step, const Json& values)
{
    const auto tuning = std::exchange(step.tune, nullptr);
    for (auto& pool : step.compute.pools) {
        if (endsInShellScript(pool.run))
            pool.run.push_back(trialLiteral("sh"));
        for (const auto& dimension : tuning->space.dimensions)
            pool.run.push_back(
                trialLiteral(phrase("--%1=%2", dimension.name, plainText(values.at(dimension.name)))));
        pool.env["TRAINYARD_TRIAL"] = trialLiteral(jsonText(values));
    }
    step.run = step.compute.pools.front().run;
    step.env = step.compute.pools.front().env;
    return step;
}

void remove(YamlNode& map, const std::string& key)
{
    std::erase_if(map.entries, [&](const YamlEntry& entry) { return entry.key.text == key; });
}

// It is read again, because some defaults follow from other parameters.
Step withOptions(const Step& tuned, const Json& values)
{
    StepText text = *tuned.text;
    YamlNode& body = text.entry.value;
    YamlNode with = body["with"];
    with.kind = YamlNode::Kind::Map;
    for (const auto& [name, value] : values.items()) {
        remove(with, name);
        with.entries.push_back({yamlText(name), yamlFrom(value)});
    }
    remove(body, "tune");
    remove(body, "with");
    body.entries.push_back({yamlText("with"), std::move(with)});
    Step trial = readAgain(tuned, text);
    trial.inputs = tuned.inputs;
    return trial;
}

} // namespace

Step trialStep(const Step& tuned, const Json& values)
{
    return tuned.type->runner == Runner::Command ? withFlags(tuned, values) : withOptions(tuned, values);
}

} // namespace trainyard
