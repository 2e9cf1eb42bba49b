#pragma once

#include "contract/models.h"

// The routes that take files into the registry, or get files from it.
namespace trainyard::api {

// Has either `files`, or `run` and `step`.
struct NewVersion {
    Required<std::string> name;
    IfSet<Json> files; // an uploaded FileTree, with the `hold` of its upload
    std::string from;  // the path that those files had
    IfSet<std::string> run;
    IfSet<std::string> step;
    std::string port = "model";
    std::map<std::string, Json> metrics; // numbers, or texts that spell them
    IfSet<Json> evaluation;              // like `files`
    Strings aliases;
    std::string description;
    std::map<std::string, Json> labels;
    Inline<Cause> cause;
};

struct RegisterVersion {
    NewVersion body;
};

// By default, an archive has no credentials and no rows of data.
struct ExportVersion {
    std::string model;
    Whole<0, 100'000> samples; // how many rows to include with their predictions
    bool allFiles = false;
};

struct ExportOnnx {
    std::string model;
};

// How the file's predictions compare with the model's.
struct OnnxCheck {
    std::int64_t storedRows = 0; // of the version's evaluation or training table
    std::int64_t generatedRows = 0;
    double largestDifference = 0; // in a probability, or in the target's unit
};

struct OnnxExport {
    std::string digest;             // of the file, which is an artifact
    std::optional<OnnxCheck> check; // null if the version was an ONNX file already
    Strings warnings;
};

struct ImportVersion {
    std::string name; // Default: the name that the model had.
    Upload body;
};

struct PredictFile {
    std::string model;
    std::string name;     // of the file, for messages
    std::string artifact; // the digest of a stored table, in place of the body
    Texts readOptions;    // the parameters of table.read
    Upload body;
};

inline constexpr Route<RegisterVersion, ModelVersion> registerVersion{
    Method::Post, "/models", Role::Promoter, "Adds uploaded files, or a step's output, as a version"};
inline constexpr Route<ExportVersion, ArchiveAnswer> exportVersion{
    Method::Post, "/models/:model/archive", Role::Viewer, "Writes a version as one archive"};
inline constexpr Route<ExportOnnx, OnnxExport> exportOnnx{Method::Post, "/models/:model/onnx", Role::Viewer,
                                                          "Writes a version as an ONNX file, and checks it"};
inline constexpr Route<ImportVersion, ModelVersion> importVersion{
    Method::Post, "/model-archives", Role::Promoter, "Adds the version in an archive"};
inline constexpr Route<PredictFile, CsvAnswer> predictFile{
    Method::Post, "/models/:model/predictions", Role::Runner, "A version's predictions for a table"};

} // namespace trainyard::api
