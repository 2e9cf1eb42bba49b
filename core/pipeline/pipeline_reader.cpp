#include "pipeline/pipeline_reader.h"

#include "pipeline/option_values.h"
#include "pipeline/steps_reader.h"
#include "pipeline/tuning/test_split_check.h"
#include "protocol/bucket.h"
#include "qt/tr.h"

#include <unistd.h>

#include <algorithm>

namespace trainyard {
namespace {

constexpr int kFormatVersion = 1;

void report(Problems& problems, const YamlNode& place, const std::string& message)
{
    problems.push_back({std::max(place.line, 1), std::max(place.column, 1), {}, {}, message});
}

void sortByLine(Problems& problems)
{
    std::ranges::stable_sort(problems, {}, &Problem::line);
}

// Returns whether the rest is worth reading.
bool checkTopLevel(const YamlNode& root, Problems& problems)
{
    if (!root.isMap()) {
        report(problems, root, Tr::tr("A pipeline file is a YAML map with `version: 1` and `steps`."));
        return false;
    }
    if (const YamlNode& version = root["version"];
        !version.isNull() && parseNumber(version.text) != kFormatVersion) {
        report(problems, version,
               Tr::tr("This Trainyard reads pipelines of version %1, not %2.", kFormatVersion,
                      describe(version)));
        return false;
    }
    const Strings known{"version", "name", "description", "params", "steps", "layout", "frames", kVertexKey};
    for (const auto& [key, value, merged] : root.entries) {
        if (!contains(known, key.text) && !key.text.starts_with("x-"))
            report(problems, key, Tr::tr("Unknown key '%1'.", key.text) + suggestion(key.text, known));
        else if ((key.text == "params" || key.text == "steps") && !value.isMap() && !value.isNull())
            report(problems, value,
                   Tr::tr("`%1` must be a map of names to values, not %2.", key.text, describe(value)));
        else if (key.text == "name" && !value.isScalar())
            report(problems, value, Tr::tr("`name` must be text, not %1.", describe(value)));
    }
    const YamlNode& steps = root["steps"];
    if (steps.entries.empty() && (steps.isMap() || steps.isNull()))
        problems.push_back({std::max(steps.line, 1), 1, {}, "steps", Tr::tr("The pipeline has no steps.")});
    if (steps.entries.size() > kMaxSteps)
        report(problems, steps,
               Tr::tr("A pipeline may have %1 steps at most; this one has %2.", kMaxSteps,
                      steps.entries.size()));
    return steps.entries.size() <= kMaxSteps;
}

void checkFile(const Step& step, const std::string& field, const Source& source, Problems& problems)
{
    if (::access(source.path.c_str(), R_OK) == 0 || isBucketUrl(source.path.native()))
        return;
    std::string message = systemError("read", source.path).what();
    Strings neighbours;
    std::error_code error;
    for (fs::directory_iterator entry(source.path.parent_path(), error), end;
         entry != end && neighbours.size() < 1000; entry.increment(error))
        neighbours.push_back(entry->path().filename());
    if (const auto closest = closestName(source.path.filename().native(), neighbours);
        closest && closest != source.path.filename().native())
        message += Tr::tr(" Did you mean '%1'?", *closest);
    // The iterations of a loop share most of their files.
    if (std::ranges::none_of(problems, [&](const Problem& known) {
            return known.line == source.place.line && known.message == message;
        }))
        problems.push_back({source.place.line, source.place.column, step.id, field, message});
}

std::optional<YamlNode> imported(const std::vector<Importer>& importers, const PipelineSource& source,
                                 const std::vector<YamlNode>& further, PipelineReading& reading)
{
    std::vector<const YamlNode*> documents;
    if (reading.tree)
        documents.push_back(&*reading.tree);
    for (const auto& document : further)
        documents.push_back(&document);
    for (const Importer importer : importers) {
        if (auto translated =
                reading.tree ? importer(documents, source, reading.pipeline, reading.problems) : std::nullopt)
            return translated;
    }
    return std::nullopt;
}

} // namespace

void readRoot(const YamlNode& root, const PipelineSource& source, Pipeline& pipeline, Problems& problems,
              const KnownSteps& known)
{
    pipeline.name = root["name"].text.empty() ? source.file.stem().native() : root["name"].text;
    const Parameters parameters(root["params"], source.overrides, problems);
    pipeline.params = parameters.toJson();
    pipeline.vertex = readVertexSettings(root, problems);
    readSteps(root, parameters, source, nullptr, pipeline, problems, known);
    checkTuning(pipeline, problems);
    sortByLine(problems);
}

PipelineReading readPipeline(const PipelineSource& source, const std::vector<Importer>& importers)
{
    PipelineReading reading;
    auto& [pipeline, problems, tree] = reading;
    pipeline.name = source.file.stem();
    std::vector<YamlNode> further;
    tree = parseYaml(source.text, problems, &further);
    auto translated = imported(importers, source, further, reading);
    if (tree && !translated && !further.empty()) {
        problems.push_back(secondDocumentProblem(further.front()));
        tree.reset();
    }
    pipeline.translated = translated.has_value();
    // What is left of a job with mistakes would only report them again, in other words.
    if (tree && (translated ? problems.empty() : checkTopLevel(*tree, problems))) {
        if (translated)
            tree = std::move(translated);
        readRoot(*tree, source, pipeline, problems, {});
    }
    sortByLine(problems);
    return reading;
}

void checkFiles(PipelineReading& reading)
{
    reading.pipeline.visitSteps([&](const Step& step) {
        for (const auto& [option, file] : step.files)
            checkFile(step, "with." + option, file, reading.problems);
        for (const auto& code : step.code)
            checkFile(step, "code", code, reading.problems);
        if (step.requirementsFile)
            checkFile(step, "requirements", *step.requirementsFile, reading.problems);
    });
    sortByLine(reading.problems);
}

Pipeline requireValid(PipelineReading reading, const std::string& fileLabel)
{
    if (!reading.problems.empty())
        throw badInput(problemsText(reading.problems, fileLabel));
    return std::move(reading.pipeline);
}

PipelineSource loadPipelineFile(const fs::path& file, Overrides overrides)
{
    // One byte past the limit is enough for the reader to refuse it.
    std::string text =
        sizeOrZero(file) > kMaxPipelineBytes ? readRange(file, 0, kMaxPipelineBytes + 1) : readFile(file);
    const fs::path full = fs::absolute(file);
    return {std::move(text), fs::weakly_canonical(full.parent_path()) / full.filename(), fs::current_path(),
            std::move(overrides)};
}

} // namespace trainyard
