#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct WantedArtifacts {
    Required<Strings> digests;
    std::vector<double> sizes; // in the same order, to check that the missing ones would fit
    std::string hold;          // a run's id: they are kept from collection until it starts
};

struct FindMissingArtifacts {
    WantedArtifacts body;
};

struct UploadArtifact {
    std::string digest; // the file's SHA-256
    Upload body;
};

struct UploadedArtifact {
    std::string digest;
};

struct UploadBatch {
    Upload body; // up to 64 MB. Each file is the line "DIGEST SIZE" and then its bytes
};

struct UploadedBatch {
    std::size_t files = 0;
};

struct AssembleFolder {
    Json body; // a FileTree, whose files have been uploaded
};

struct AssembledFolder {
    std::string digest;
    std::uint64_t size = 0;
};

struct ArtifactFileRef {
    std::string digest;
    std::string path; // inside a folder
};

struct PreviewRows {
    std::string digest;
    std::string path;
    Whole<0, INT64_MAX> offset;
    Whole<0, 10'000> limit; // default: 100
};

struct PreviewColumn {
    std::string name;
    std::string type;
};

struct PreviewPage {
    std::int64_t total = 0; // rows in the table
    std::vector<PreviewColumn> columns;
    std::vector<std::vector<std::optional<std::string>>> rows;
};

struct ProfileColumns {
    std::string digest;
    std::string path;
    std::string target; // a column that the others are related to
};

struct TargetRelation {
    double strength = 0; // the share of the target's variance that the bins explain, from 0 to 1
    std::string label;   // the class that `means` are shares of; empty for a quantity
    std::vector<std::optional<double>> means; // the target's, by bin
};

// Numbers and times are counted in equal bins from `min` to `max`. Other values are counted by `labels`,
// which are the most frequent ones.
struct PreviewHistogram {
    std::string name;
    std::string type;
    std::int64_t missing = 0;
    std::vector<std::int64_t> counts;
    IfSet<std::string> min;
    IfSet<std::string> max;
    IfSet<Strings> labels;
    IfSet<TargetRelation> relation;
};

struct ReadingOptions {
    Json with;                     // the parameters of table.read
    std::string name = "The file"; // for messages
};

struct TryReading {
    std::string digest;
    std::string path;
    ReadingOptions body;
};

struct TriedReading {
    Inline<PreviewPage> page; // the first five rows
    Strings warnings;
};

struct PreviewedStep {
    std::string id;
    std::string uses;
    Json with;                                 // as a run records it
    std::map<std::string, std::string> inputs; // STEP.PORT, by port
};

struct StepsToPreview {
    std::map<std::string, std::string> stored; // digests, by the STEP.PORT that they stand for
    std::vector<PreviewedStep> steps;          // table steps, each after those that feed it
    std::string show;                          // STEP.PORT
    bool profile = false;
    std::string target;
};

struct PreviewSteps {
    StepsToPreview body;
};

struct PreviewFault {
    std::string step;
    std::string message;
};

struct StepPreview {
    IfSet<PreviewFault> fault;
    IfSet<PreviewPage> page;
    IfSet<std::vector<PreviewHistogram>> profile;
    bool sampled = false; // only the first rows of a stored table were taken
    Strings warnings;     // of the last step
};

inline constexpr Route<FindMissingArtifacts, Strings> findMissingArtifacts{
    Method::Post, "/artifacts/missing", Role::Runner, "The digests that the workspace lacks"};
inline constexpr Route<UploadArtifact, UploadedArtifact> uploadArtifact{Method::Put, "/artifacts/:digest",
                                                                        Role::Runner, "Stores a file"};
inline constexpr Route<UploadBatch, UploadedBatch> uploadBatch{Method::Post, "/artifacts/batch", Role::Runner,
                                                               "Stores many small files"};
inline constexpr Route<AssembleFolder, AssembledFolder> assembleFolder{
    Method::Post, "/artifacts/folders", Role::Runner, "Stores a folder of uploaded files"};
inline constexpr Route<ArtifactFileRef, FileAnswer> getArtifact{Method::Get, "/artifacts/:digest",
                                                                Role::Viewer, "A stored file"};
inline constexpr Route<PreviewRows, PreviewPage> previewRows{Method::Get, "/artifacts/:digest/rows",
                                                             Role::Viewer, "Rows of a stored table, as text"};
inline constexpr Route<ProfileColumns, std::vector<PreviewHistogram>> previewColumns{
    Method::Get, "/artifacts/:digest/columns", Role::Viewer, "A histogram of each column of a stored table"};
inline constexpr Route<TryReading, TriedReading> tryReading{
    Method::Post, "/artifacts/:digest/reading", Role::Runner, "Reads a stored file as table.read would"};
inline constexpr Route<PreviewSteps, StepPreview> previewSteps{
    Method::Post, "/previews", Role::Runner, "Runs table steps on the first rows of stored tables"};

} // namespace trainyard::api
