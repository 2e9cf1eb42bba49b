#pragma once

#include "base/files.h"
#include "pipeline/compute.h"
#include "pipeline/step_type.h"
#include "pipeline/template.h"
#include "pipeline/vertex_settings.h"

#include <map>

namespace trainyard {

constexpr std::size_t kMaxSteps = 10'000;
// In a link, this stands for the enclosing group: inputs.PORT.
constexpr auto kGroupInputs = "inputs";
constexpr auto kGroupOutputs = "outputs";
// The input that holds a loop's current artifact.
constexpr auto kItemInput = "item";

// A port named _X is passed along with X through loops and choices. The window does not draw it.
inline bool isCompanion(std::string_view port)
{
    return port.starts_with('_');
}

struct Place {
    int line = 0;
    int column = 0;

    bool operator==(const Place&) const = default;
};

// The output that feeds an input.
struct Link {
    std::string step;
    std::string port;
    Place place;

    std::string text() const { return step + "." + port; }
};

// A file or folder of the user's that a step needs.
struct Source {
    fs::path path; // absolute, or a bucket's URL
    fs::path name; // for code, its path in the scratch folder
    Place place;
};

struct Group;
struct StepText;
struct Tuning;

// Seconds between attempts: `first`, then `factor` times as long each time, up to `longest`.
struct RetryDelay {
    double first = 0;
    double factor = 0;
    double longest = 0;
};

// A step with its parameters substituted and its defaults filled in.
struct Step {
    std::string id;
    std::string uses;
    const StepType* type = nullptr; // null when `uses` is unknown
    Place place;

    std::map<std::string, Link> inputs;
    std::vector<Port> outputs;
    Json with = Json::object(); // without the paths, which are in `files`
    std::map<std::string, Source> files;
    // The options in `with` that count as files instead, if the submitter has a folder of that name.
    std::map<std::string, Source> possibleFolders;

    std::vector<Source> code;
    // The command and environment of the first process. Only `inputs` and `outputs` placeholders remain.
    std::vector<Template> run;
    std::map<std::string, Template> env;
    std::string image;
    Json requirements; // a PythonRequirements, unless a file has them
    std::optional<Source> requirementsFile;
    std::map<std::string, std::string> secrets; // secret names, by environment variable

    // The steps that this one waits for besides its inputs. A link has a port if a placeholder or the
    // condition refers to that output.
    std::vector<Link> awaited;
    std::string condition;
    bool always = false; // the step also runs after a failure
    bool readsRunState = false;
    bool incomplete = false; // the step uses run-time values, and is read again once they are known
    std::shared_ptr<const Group> group;
    std::shared_ptr<const Tuning> tune;
    std::shared_ptr<const StepText> text; // set if the step has to be read again

    int retries = 0;
    RetryDelay retryDelay;
    double timeout = 0; // seconds; 0 for none
    double grace = 0;
    double hangTimeout = 0;
    bool cache = true;
    bool alwaysRuns = false; // the step reads or changes external state, so it is never cached
    Compute compute;

    bool hasRequirements() const { return !requirements.is_null() || requirementsFile; }
    bool needsCudaWorker() const
    {
        return type->runner == Runner::ModelWorker && !hasRequirements() && compute.total(&Pool::gpus) > 0;
    }
    // Returns the inputs that the step type declares, or those that the pipeline names.
    std::vector<Port> inputPorts() const;
    // Returns the links in `inputs` and `awaited`.
    std::vector<Link> links() const;
};

struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};

// A titled box that the window draws behind some steps.
struct Frame {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    bool operator==(const Frame&) const = default;
};

// What an imported file still needs before it can run. It can be valid and displayed without these.
struct RunNeeds {
    Strings unset;     // required parameters without a value
    Strings imageOnly; // steps whose program exists only in their image
};

struct Pipeline {
    std::string name;
    Json params = Json::object();
    std::vector<Step> steps; // in the file's order
    std::map<std::string, std::size_t> indices;
    std::map<std::string, Position> layout;
    std::map<std::string, Frame> frames; // by title
    bool translated = false;             // imported from another system's format
    Strings notes;                       // for a translated file: what is done differently here
    RunNeeds needs;
    std::optional<VertexSettings> vertex;

    const Step* find(const std::string& id) const;
    // For each step, the steps that it waits for, once each. Links to unknown steps are left out.
    std::vector<std::vector<std::size_t>> upstreamSteps() const;
    // Visits every step, including those inside groups, for each loop item that is known before the run.
    void visitSteps(const std::function<void(const Step&)>& visit) const;
    // Returns the step indices in topological order, without the steps in or downstream of a cycle.
    std::vector<std::size_t> dependencyOrder() const;
};

// The steps inside a `group` step.
struct Group {
    Pipeline body;
    std::vector<Port> inputs; // as the steps in the body see them
    std::map<std::string, Link> outputs;
    bool loops = false;
    std::string listInput; // the input whose artifacts the group loops over
    Json items;            // the values to loop over, once known; in an iteration, its one item
    int parallelism = 0;   // 0 for no limit
};

} // namespace trainyard
