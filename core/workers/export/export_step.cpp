#include "model_format/model_files.h"
#include "workers/export/export_check.h"
#include "workers/export/model_graph.h"
#include "workers/export/steps.h"

namespace trainyard {
namespace {

std::string storedOnnxFile(const fs::path& path, const std::string& model)
{
    // The key of a tensor's external_data, between its field's tags.
    constexpr std::string_view kExternalData = "\n\x08location\x12";
    std::string file = readFile(path);
    if (file.find(kExternalData) != std::string::npos)
        throw badInput(
            phrase("%1 keeps its weights in files beside its ONNX file, so export it as an archive.", model));
    return file;
}

// An evaluation may have been made from predictions alone, on a table that the model cannot read.
CheckRows storedRowsIfUsable(const WorkerJob& job, const ModelManifest& manifest, const Predictor& predictor)
{
    try {
        if (job.inputs.contains("table"))
            return storedRows(manifest, predictor, job.inputs.at("table"));
    } catch (const Error& error) {
        logWarning(phrase("The file was checked on generated rows alone. %1", error.what()));
    }
    return {};
}

// Returns the file, and sets the report's fields.
std::string checkedOnnxFile(const WorkerJob& job, const fs::path& folder, Json& report)
{
    ModelManifest manifest = ModelManifest::read(folder);
    if (manifest.hasModule)
        throw badInput(phrase("%1 has a TorchScript module, which Trainyard cannot write as ONNX.",
                              job.inputs.at("model").label));
    manifest.assumeMissing(job.option("model_missing"));
    // First, because it refuses weights that do not match the manifest.
    const Predictor predictor(folder, job.threads);
    std::string file = onnxFileOf(manifest, folder);
    const std::vector rows{storedRowsIfUsable(job, manifest, predictor), generatedRows(manifest, predictor)};
    report["check"] = {{"stored_rows", rows[0].count},
                       {"generated_rows", rows[1].count},
                       {"largest_difference", checkOnnxFile(file, manifest, rows)}};
    return file;
}

} // namespace

void exportOnnxFile(const WorkerJob& job)
{
    const JobInput& model = job.inputs.at("model");
    const auto files = findModelFiles(model.path);
    if (files && files->kind == ModelKind::Prepared)
        throw badInput(phrase(
            "%1 derives columns with SQL, which ONNX cannot express. Export it as an archive.", model.label));
    if (!files || files->kind == ModelKind::Ensemble ||
        !(files->isBuiltIn() || files->kind == ModelKind::Onnx))
        throw badInput(
            phrase("%1 was not made by train.network, train.images or train.trees, so Trainyard cannot "
                   "write it as ONNX. Export it as an archive, and convert that with its own framework.",
                   model.label));
    Json report = {{"check", nullptr}};
    writeFile(job.outputs.at("onnx"), files->isBuiltIn() ? checkedOnnxFile(job, files->path, report)
                                                         : storedOnnxFile(files->path, model.label));
    writeFile(job.outputs.at("json"), jsonText(report));
}

} // namespace trainyard
