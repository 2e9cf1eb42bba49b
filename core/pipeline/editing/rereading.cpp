#include "pipeline/editing/rereading.h"

#include "pipeline/editing/yaml_update.h"
#include "pipeline/importers/importers.h"
#include "pipeline/steps_reader.h"

#include <algorithm>

namespace trainyard {
namespace {

std::string_view spelling(std::string_view text, const YamlEntry* entry)
{
    return entry ? text.substr(entry->key.begin, entry->value.end - entry->key.begin) : "";
}

// The others are completed from the steps around them, or keep their YAML.
bool dependsOnlyOnItsText(const Step& step)
{
    return step.type && step.type->runner != Runner::Flow && !step.text && !step.always &&
           step.uses != "images.read";
}

void moveDown(Step& step, int lines)
{
    const auto move = [lines](Place& place) { place.line += place.line > 0 ? lines : 0; };
    move(step.place);
    for (auto& input : step.inputs)
        move(input.second.place);
    for (auto& link : step.awaited)
        move(link.place);
    for (auto* sources : {&step.files, &step.possibleFolders}) {
        for (auto& source : *sources)
            move(source.second.place);
    }
    for (auto& source : step.code)
        move(source.place);
    if (step.requirementsFile)
        move(step.requirementsFile->place);
}

PipelineReading reread(const PipelineSource& source, std::string_view oldText, const PipelineReading& old,
                       std::optional<YamlNode> tree,
                       const std::function<std::optional<Step>(std::size_t)>& oldStep)
{
    if (!old.tree || !isWellFormed(old))
        return readPipeline(source);
    const bool isParsed = tree.has_value();
    PipelineReading reading;
    YamlNode& root = reading.tree.emplace(isParsed ? std::move(*tree) : YamlNode(*old.tree));
    if ((!isParsed && !updateTree(root, oldText, source.text)) || root["steps"].entries.size() > kMaxSteps)
        return readPipeline(source);
    std::set<std::string> faulty;
    for (const auto& problem : old.problems)
        faulty.insert(problem.step);
    const bool sameParameters =
        spelling(oldText, old.tree->entry("params")) == spelling(source.text, root.entry("params"));
    const auto& oldEntries = (*old.tree)["steps"].entries;

    readRoot(root, source, reading.pipeline, reading.problems,
             [&](const YamlEntry& entry) -> std::optional<Step> {
                 const auto index = old.pipeline.indices.find(entry.key.text);
                 if (index == old.pipeline.indices.end() || faulty.contains(entry.key.text))
                     return std::nullopt;
                 const Step& step = old.pipeline.steps[index->second];
                 const std::string_view written = spelling(source.text, &entry);
                 if (!dependsOnlyOnItsText(step) || step.place.column != entry.key.column ||
                     written != spelling(oldText, &oldEntries[index->second]) ||
                     (!sameParameters && written.find_first_of("$\\") != std::string_view::npos))
                     return std::nullopt;
                 const int lines = entry.key.line - step.place.line;
                 auto kept = oldStep(index->second);
                 if (kept && lines != 0)
                     moveDown(*kept, lines);
                 return kept;
             });
    return reading;
}

} // namespace

bool isWellFormed(const PipelineReading& reading)
{
    return reading.tree && !reading.pipeline.translated &&
           std::ranges::none_of(reading.problems,
                                [](const Problem& problem) { return problem.step.empty(); });
}

PipelineReading readAfterEdit(const PipelineSource& source, std::string_view oldText,
                              const PipelineReading& old)
{
    return reread(source, oldText, old, {},
                  [&](std::size_t index) { return std::optional(old.pipeline.steps[index]); });
}

PipelineReading readTakingSteps(const PipelineSource& source, std::string_view oldText, PipelineReading& old,
                                std::optional<YamlNode> tree)
{
    return reread(source, oldText, old, std::move(tree),
                  [&](std::size_t index) { return std::optional(std::move(old.pipeline.steps[index])); });
}

} // namespace trainyard
