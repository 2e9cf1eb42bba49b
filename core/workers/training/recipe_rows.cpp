#include "workers/training/recipe_rows.h"

#include "model_format/manifest.h"
#include "workers/runtimes/images/image_cells.h"
#include "workers/runtimes/target.h"
#include "workers/training/examples.h"

#include <cmath>
#include <numeric>
#include <span>

#include <fcntl.h>

namespace trainyard {
namespace {

// As the well-known data sets call them.
const Strings kAnswerNames = {"messages", "conversations", "response", "answer", "completion", "output"};
const Strings kPromptNames = {"instruction", "context", "input", "prompt", "question"};

std::string longestTextIn(const RowBatch& sample, const std::string& target, const char* option)
{
    std::pair<std::size_t, std::string> longest;
    for (const auto& column : sample.columns()) {
        if (column.type != "text" || column.name == target)
            continue;
        std::size_t bytes = 0;
        for (const auto& text : sample.labels(column.name))
            bytes += text ? text->size() : 0;
        longest = std::max(longest, {bytes, column.name});
    }
    if (longest.first == 0)
        throw badInput(phrase("%1 has no column of text besides '%2'. Name one as `%3`.", sample.label(),
                              target, option));
    return longest.second;
}

Strings textColumns(const WorkerJob& job, const RowBatch& sample, const std::string& target,
                    const char* option, const Strings& usualNames)
{
    Strings names;
    for (const auto& given : job.texts(option)) {
        const TableColumn column = sample.requireColumn(given, phrase("`%1`", option));
        if (column.name == target)
            throw badInput(phrase("'%1' is the target, so it cannot also be in `%2`.", target, option));
        if (column.type == "bytes")
            throw badInput(phrase("Column '%1' of %2 does not hold text.", column.name, sample.label()));
        names.push_back(column.name);
    }
    if (!names.empty())
        return names;
    for (const auto& usual : usualNames) {
        if (const auto column = sample.findColumn(usual); column && column->name != target)
            names.push_back(column->name);
    }
    if (names.empty())
        names.push_back(longestTextIn(sample, target, option));
    logLine(phrase("The model reads '%1'. `%2` names other columns.", join(names, "', '"), option));
    return names;
}

std::string answerColumn(const WorkerJob& job, const RowBatch& sample)
{
    if (job.with.contains("target"))
        return sample.requireColumn(job.text("target"), "`target`").name;
    for (const auto& usual : kAnswerNames) {
        if (const auto column = sample.findColumn(usual))
            return column->name;
    }
    throw badInput(
        phrase("Set `target` to the column of %1 that holds the answers or the chats.", sample.label()));
}

bool holdsChats(const RowBatch& sample, const std::string& column)
{
    for (const auto& text : sample.labels(column)) {
        const Json json = Json::parse(text.value_or(""), nullptr, false);
        if (json.is_array() && !json.empty())
            return (json[0].contains("role") && json[0].contains("content")) ||
                   (json[0].contains("from") && json[0].contains("value"));
    }
    return false;
}

ModelManifest fitManifest(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("train");
    ModelManifest manifest{.kind = ModelKind::Python};
    if (job.uses != "finetune.language")
        manifest.target = fitTarget(table, job);
    if (job.uses == "finetune.images") {
        manifest.image = fitImageInput(table, job);
        return manifest;
    }
    std::vector<std::int64_t> firstRows(1000);
    std::iota(firstRows.begin(), firstRows.end(), 0);
    const RowBatch sample = readRows(table, firstRows);
    Strings texts;
    if (job.uses == "finetune.text") {
        texts = textColumns(job, sample, manifest.target.name, "text", {});
    } else {
        const std::string target = answerColumn(job, sample);
        manifest.target = {.name = target, .output = Target::Output::Language};
        texts = job.texts("prompt").empty() && holdsChats(sample, target)
                    ? Strings{target}
                    : textColumns(job, sample, target, "prompt", kPromptNames);
    }
    for (const auto& name : texts)
        manifest.features.push_back(foreignFeature(name, "text"));
    return manifest;
}

// Null where a row's target cannot be used.
std::vector<Json> targetsOf(const Target& target, const RowBatch& rows)
{
    std::vector<Json> targets;
    if (target.output == Target::Output::Language) {
        for (const auto& answer : rows.labels(target.name))
            targets.push_back(answer ? Json(*answer) : Json());
        return targets;
    }
    for (const float value : encodeTarget(target, rows))
        targets.push_back(std::isnan(value) ? Json() : Json(value));
    return targets;
}

// A batch of rows that name files may decode to more than memory holds.
void writePixels(const ImageInput& image, const RowBatch& rows, std::span<const std::size_t> kept,
                 const FileDescriptor& file, const fs::path& path)
{
    constexpr std::size_t kImagesAtOnce = 256;
    const auto cells = rows.bytes(image.name);
    for (std::size_t first = 0; first < kept.size(); first += kImagesAtOnce) {
        const std::size_t count = std::min(kImagesAtOnce, kept.size() - first);
        std::string pixels(count * image.shape.bytes(), '\0');
        forEachImage(count, [&](std::size_t place) {
            copyPixels(cells[kept[first + place]], rows.table(), image, &pixels[place * image.shape.bytes()]);
        });
        writeAll(file, pixels, path);
    }
}

// Returns how many rows each class has.
std::vector<std::int64_t> writeRows(const WorkerJob& job, const std::string& name,
                                    const ModelManifest& manifest)
{
    const fs::path linesPath = name + ".jsonl";
    const fs::path pixelsPath = name + ".pixels";
    const auto linesFile = openFile(linesPath, O_WRONLY | O_CREAT | O_TRUNC);
    const auto pixelsFile = openFile(pixelsPath, O_WRONLY | O_CREAT | O_TRUNC);
    std::vector<std::int64_t> counts(manifest.target.classes.size());
    if (!job.inputs.contains(name))
        return counts;
    std::size_t seen = 0;
    std::size_t unusable = 0;
    forEachBatch(job.inputs.at(name), [&](const RowBatch& rows) {
        const std::vector<Json> targets = targetsOf(manifest.target, rows);
        std::vector<Labels> texts;
        texts.reserve(manifest.features.size());
        for (const auto& feature : manifest.features)
            texts.push_back(rows.labels(feature.name));
        std::string lines;
        std::vector<std::size_t> kept;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (targets[row].is_null())
                continue;
            kept.push_back(row);
            if (!counts.empty())
                ++counts[targets[row].get<std::size_t>()];
            Json line = {{"target", targets[row]}, {"texts", Json::array()}};
            for (const Labels& column : texts)
                line["texts"].push_back(column[row].value_or(""));
            lines += jsonText(line) + '\n';
        }
        writeAll(linesFile, lines, linesPath);
        if (manifest.image)
            writePixels(*manifest.image, rows, kept, pixelsFile, pixelsPath);
        seen += rows.size();
        unusable += rows.size() - kept.size();
    });
    warnOfUnusableTargets(manifest.target, counts, name, unusable, seen);
    return counts;
}

} // namespace

void prepareRecipeRows(const WorkerJob& job)
{
    const ModelManifest manifest = fitManifest(job);
    logPositiveClass(manifest.target.classes);
    const auto counts = writeRows(job, "train", manifest);
    writeRows(job, "validation", manifest);
    writeFile("class_weights.json", jsonText(classWeights(manifest.target, counts, job)));
    manifest.write(".");
}

} // namespace trainyard
