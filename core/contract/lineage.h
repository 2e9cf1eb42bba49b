#pragma once

#include "contract/models.h"
#include "contract/runs.h"

namespace trainyard::api {

struct LineageInput {
    std::string from;                  // STEP.PORT
    std::string step;                  // the whole name of that step
    std::optional<std::string> digest; // null if it gave nothing
};

// One of the steps behind an artifact or a version.
struct LineageStep {
    std::string step;
    std::string uses;
    std::string run; // the run that did the work, which for a cached step is an earlier one
    double ended = 0;
    std::map<std::string, LineageInput> inputs; // by port
    Outputs outputs;
    IfSet<Json> parameters;
    IfAny<Texts> files;                // digests, by the parameter that names the file
    IfSet<std::optional<Texts>> paths; // of those files. An archive has null for a step without any
    IfAny<Texts> code;                 // digests by path, with " x" after that of an executable
    IfAny<Strings> command;
    IfAny<Texts> env;
    IfSet<std::string> program;                  // a digest
    IfSet<std::map<std::string, Json>> packages; // by name: a version, or a list of digests of sources
    IfAny<std::map<std::string, Json>> compute;  // the settings that are part of the cache key

    // Returns nothing if the path of that parameter's file is not known.
    std::optional<std::string> pathOf(const std::string& parameter) const
    {
        const Texts known = paths && *paths ? **paths : Texts();
        return known.contains(parameter) ? std::optional(known.at(parameter)) : std::nullopt;
    }
};

using Lineage = std::vector<LineageStep>; // nearest first

enum class LineageKind : std::uint8_t { Data, Code, Step, Run, Version, Folder, Import };

inline const auto& enumNames(LineageKind /*kind*/)
{
    static constexpr std::array<std::string_view, 7> kNames = {"data",    "code",   "step",  "run",
                                                               "version", "folder", "import"};
    return kNames;
}

struct LineageNode {
    std::string id;
    LineageKind kind = LineageKind::Data;
    std::string label;
    std::string detail;
    // Of a data or code file.
    IfSet<std::string> path;
    IfSet<std::string> digest;
    IfAny<Strings> files;         // of a code node that stands for many
    IfSet<Json> parameters;       // of a step
    IfAny<std::string> run;       // of a run, or of a step in this workspace
    IfAny<std::string> reference; // of a version
};

struct LineageEdge {
    std::string from;
    std::string to;
    bool madeFrom = true; // false where only an evaluation flows
};

struct LineageGraph {
    std::string subject; // a node's id
    std::vector<LineageNode> nodes;
    std::vector<LineageEdge> edges;
    IfSet<std::int64_t> versions; // in the graph of an artifact: how many came from it, shown or not
};

struct LineageOfArtifact {
    std::string digest;
};

struct GraphOfArtifact {
    std::string digest;
    std::string name; // its label
};

inline constexpr Route<LineageOfArtifact, Lineage> getArtifactLineage{
    Method::Get, "/artifacts/:digest/lineage", Role::Viewer, "The steps behind an artifact, nearest first"};
inline constexpr Route<VersionRef, Lineage> getVersionLineage{
    Method::Get, "/models/:model/lineage", Role::Viewer, "The steps behind a version, nearest first"};
inline constexpr Route<VersionRef, LineageGraph> getVersionGraph{
    Method::Get, "/models/:model/graph", Role::Viewer,
    "A graph of what a version came from, and of the versions that were made from it"};
inline constexpr Route<GraphOfArtifact, LineageGraph> getArtifactGraph{
    Method::Get, "/artifacts/:digest/graph", Role::Viewer,
    "A graph of the newest 100 versions that came from some content"};

} // namespace trainyard::api
