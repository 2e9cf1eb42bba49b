#include "features/registry/batch_prediction.h"

#include "features/registry/lineage.h"
#include "features/registry/model_signatures.h"
#include "features/registry/registry_views.h"
#include "features/registry/thresholds.h"
#include "pipeline/importers/importers.h"
#include "protocol/table_files.h"
#include "qt/background.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

// The options go through the pipeline reader, so that they mean what they mean in a file.
Json readStepOptions(const std::map<std::string, std::string>& typed)
{
    std::string with = "path: rows";
    for (const auto& [name, text] : typed) {
        const bool asTyped = text.starts_with('[') || text.starts_with('{') || parseNumber(text) ||
                             text == "true" || text == "false";
        with += phrase(", %1: %2", jsonText(name), asTyped ? text : jsonText(text));
    }
    const auto reading =
        readPipeline({phrase("steps: {read: {uses: table.read, with: {%1}}}", with), "/pipeline.yaml"});
    if (!reading.problems.empty())
        throw badInput(reading.problems.front().message);
    return reading.pipeline.steps.at(0).with;
}

// Empty where the rows are read without the model's help, as they are for a model that would have to run
// first.
fs::path manifestFolderOf(const Storage& storage, const std::string& model)
{
    const auto files = runnableFiles(storage.artifacts, model);
    try {
        return files && (files->described || files->kind == ModelKind::Onnx)
                   ? provideSignature(storage, model)
                   : "";
    } catch (const Error&) {
        // Scoring says why.
        return {};
    }
}

bool takesImages(const fs::path& model)
{
    const api::ModelSchema schema = schemaOf(model);
    return !schema.inputs.empty() && schema.inputs.front().type == "image";
}

} // namespace

Json missingWordsIn(const Json& lineage)
{
    Json words;
    for (const auto& step : lineage) {
        for (const auto& word : member(member(step, "parameters"), "missing"))
            words.push_back(word);
    }
    return words;
}

Strings readRowsFile(Storage& storage, const std::optional<ModelVersion>& model, const JobInput& rows,
                     const std::map<std::string, std::string>& readOptions, const fs::path& folder)
{
    WorkerJob job{"table.read",
                  readStepOptions(readOptions),
                  {{"file", rows}},
                  {},
                  {{"table", folder / "table"}, {"as_written", folder / "as_written"}}};
    if (const fs::path files = model ? manifestFolderOf(storage, model->digest) : "";
        model && !files.empty()) {
        job.inputs["model"] = {files, model->digest, model->name};
        job.with["model_missing"] =
            missingWordsIn(callOnMainThread([&] { return lineageOf(storage, *model); }));
        if (!isTable(rows.path) && takesImages(files))
            job.uses = "images.read";
    }
    return runWorker(job.uses == "images.read" ? "trainyard-model" : "trainyard-table", job, folder);
}

ScoredFile predictFile(Storage& storage, const ModelVersion& model, const JobInput& rows,
                       const std::map<std::string, std::string>& readOptions, const fs::path& folder)
{
    if (!storage.artifacts.holds(model.digest)) {
        throw Error(
            ErrorCode::Conflict,
            Tr::tr(
                "The stored files of %1@%2 are missing or damaged. Run its pipeline again to restore them.",
                model.name, model.version));
    }
    const JobInput weights{storage.artifacts.path(model.digest), model.digest, model.name};
    const JobInput table{folder / "table", {}, rows.label};
    const JobInput asWritten{folder / "as_written", {}, rows.label};
    const JobInput predictions{folder / "predictions", {}, rows.label};
    const fs::path csv = folder / "predictions.csv";

    Strings warnings = readRowsFile(storage, model, rows, readOptions, folder);
    Json options = Json::object();
    if (model.threshold)
        options["threshold"] = thresholdOfSecondClass(storage, model.digest, *model.threshold);
    const Strings surprises = runWorker("trainyard-model",
                                        {"model.predict",
                                         options,
                                         {{"model", weights}, {"table", table}},
                                         {},
                                         {{"predictions", predictions.path}}},
                                        folder);
    runWorker("trainyard-table",
              {"predictions.export",
               Json::object(),
               {{"table", asWritten}, {"predictions", predictions}},
               {},
               {{"csv", csv}}},
              folder);
    warnings.insert(warnings.end(), surprises.begin(), surprises.end());
    return {csv, warnings};
}

} // namespace trainyard
