#pragma once

#include "pipeline/editing/command_line.h"
#include "pipeline/editing/pipeline_editor.h"

// What a command's Python script needs, and the edits that give it that.
namespace trainyard {

// Returns the user's file for a name in the step's working folder. Empty if it does not come from one.
fs::path ownFileOf(const Step& step, const fs::path& name);
bool isOwnFileOf(const Step& step, const fs::path& file);

struct ScriptCall {
    fs::path file;
    Strings start;     // the words of `run`, up to and including the script
    Strings arguments; // the rest

    YamlNode run() const;
};

// `run` is as the pipeline has it.
std::optional<ScriptCall> scriptCalledBy(const Step& step, const YamlNode& run);

struct ScriptNeeds {
    std::vector<ScriptFlag> flags;
    Strings packages;
    Strings unknownImports;    // neither local nor of a well-known package
    fs::path requirementsFile; // beside the script, if that has all the packages
    Strings files;             // modules and data, by absolute path
    bool runsBeside = false;   // its data's paths start at its own folder

    // Reads the script without running it. Not for the window's thread: it may have to fetch a Python.
    static ScriptNeeds of(const fs::path& script, const fs::path& pipelineFile);

    // What the step lacks, as the pipeline would name it.
    Strings filesMissingFrom(const Step& step, const fs::path& script, const fs::path& pipelineFile) const;
    static Strings packagesMissingFrom(const Step& step, Strings packages);
};

class PipelineDocument;

// Adds to a list of the step's, such as `requirements`.
void appendToList(PipelineEditor& editor, const PipelineDocument& document, const Strings& path,
                  const Strings& items);
// Adds the files, the packages and the evident values that the step lacks, in one edit.
void supplyNeeds(PipelineDocument& document, const std::string& id, const ScriptNeeds& needs);

} // namespace trainyard
