#pragma once

#include "pipeline/editing/scoped_yaml.h"
#include "pipeline/pipeline_reader.h"
#include "pipeline/step_references.h"

namespace trainyard {

using Positions = std::map<std::string, Position>;

// Turns `wanted` into a valid name, and adds a number if that name is taken.
std::string unusedName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken);
// Returns the path to write in the pipeline file: relative if `file` is inside its folder, else absolute.
std::string pathWrittenIn(const fs::path& pipelineFile, const fs::path& file);

// The edits that a person makes to a pipeline, as patches to its text. A refused edit throws.
class PipelineEditor {
public:
    // `shown` says where each step is drawn. A file without a layout gets one only once a step is placed. The
    // editor works on the steps inside `groups`, which lists the outermost group first.
    PipelineEditor(std::string text, fs::path file, Positions shown = {}, Strings groups = {});
    // Is spared reading what it does not change. `text` and its `reading` must outlive the editor.
    PipelineEditor(const std::string& text, const PipelineReading& reading, fs::path file, Positions shown,
                   Strings groups);

    const std::string& text() const { return m_yaml.text(); }
    const Positions& shown() const { return m_shown; }
    std::optional<YamlNode> takeUpdatedTree() && { return std::move(m_yaml).takeUpdatedTree(); }

    Pipeline pipeline() const;

    // These return the new step's id.
    std::string addStep(const std::string& uses, Position place);
    // Adds a reader step for a table, a command step for a script, and otherwise a `file` step.
    std::string addStepForFile(const fs::path& file, Position place);
    void removeSteps(const Strings& ids);
    void renameStep(const std::string& from, const std::string& to);
    void place(const Positions& positions);

    // The ports may come in either order. An input's earlier wire is replaced.
    void connect(const PortRef& one, const PortRef& other);
    void disconnect(const PortRef& input);
    // Routes the wire that ends at `input` through the step, which is in `before` or was just added.
    void insertOnWire(const Pipeline& before, const Step& step, const PortRef& input);

    // `path` leads from the top of the file, as in {"steps", "train", "with", "epochs"}. Null removes the
    // value.
    void setValue(const Strings& path, const YamlNode& value);
    void addParameter(const std::string& name);
    // Moves the value, or `fallback` if there is none, into `params`, and returns the parameter's name.
    std::string makeParameter(const Strings& path, const YamlNode& fallback);

    // Returns the title, which is made unique.
    std::string addFrame(const std::string& title, const Frame& frame);
    void placeFrame(const std::string& title, const Frame& frame);
    void renameFrame(const std::string& from, const std::string& to);
    void removeFrames(const Strings& titles);

    // Returns the steps as a pipeline of their own, with the parameters that they use.
    std::string copy(const Strings& ids, const Strings& frameTitles = {}) const;
    // Takes what copy() gives, or any map of steps. Returns the new ids.
    Strings paste(const std::string& yaml, Position place);
    // Returns one command or group as text for paste(), without its links to other steps.
    std::string component(const std::string& id) const;

    // Puts the steps into a new group, with the ports that keep every wire, and returns its id.
    std::string fold(Strings ids, Position place);
    // Replaces the group with its steps, and returns their ids.
    Strings unfold(const std::string& id);

    // Rewrites the paths so that they point at the same files when the pipeline is saved as `file`.
    void moveTo(const fs::path& file);

private:
    // Returns the steps whose text has one of the names in it.
    Strings stepsMentioning(const Strings& names) const;
    void redirect(const Strings& ids, const Redirection& redirection);
    void connectIn(const Pipeline& current, const PortRef& one, const PortRef& other);
    void patchTo(const Strings& path, const YamlNode& value);
    // Adds `others` to the step's `after`: in place of `insteadOf`, if that is given.
    void waitFor(const std::string& step, const std::string& insteadOf, const Strings& others);
    std::string add(const std::string& idHint, const YamlEntries& body, Position place);
    std::string pathText(const fs::path& file) const { return pathWrittenIn(m_file, file); }

    ScopedYaml m_yaml;
    fs::path m_file;
    Positions m_shown;
    std::string_view m_firstText;
    const PipelineReading* m_firstReading = nullptr;
};

// Returns the text without the steps that have problems or depend on such a step. If `last` is given, the
// steps that it does not need are dropped too. Returns an empty string if nothing is left, or if a problem
// concerns the whole file.
std::string runnablePart(const PipelineSource& source, const PipelineReading& reading,
                         const std::string& last = {});

} // namespace trainyard
