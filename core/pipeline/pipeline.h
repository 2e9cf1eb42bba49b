#pragma once

#include "base/files.h"
#include "pipeline/compute.h"
#include "pipeline/step_type.h"
#include "pipeline/template.h"

#include <map>

namespace trainyard {

constexpr std::size_t kMaxSteps = 10'000;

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
    fs::path path; // absolute
    fs::path name; // for code, where it lies in the scratch folder
    Place place;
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

    std::vector<Source> code;
    // Those of its first process. Only inputs and outputs are left as placeholders.
    std::vector<Template> run;
    std::map<std::string, Template> env;

    int retries = 0;
    double timeout = 0; // seconds; 0 for none
    double grace = 0;
    double hangTimeout = 0;
    bool cache = true;
    Compute compute;

    // The declared inputs, or the ones that the pipeline named.
    std::vector<Port> inputPorts() const;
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

struct Pipeline {
    std::string name;
    Json params = Json::object();
    std::vector<Step> steps; // in the file's order
    std::map<std::string, std::size_t> indices;
    std::map<std::string, Position> layout;
    std::map<std::string, Frame> frames; // by title
    Strings notes;                       // for a translated file: what is done differently here

    const Step* find(const std::string& id) const;
    // For each step, the steps that feed it, once each. Links to unknown steps are left out.
    std::vector<std::vector<std::size_t>> upstreamSteps() const;
    // Each step after those that feed it. The steps in or behind a cycle are left out.
    std::vector<std::size_t> dependencyOrder() const;
};

} // namespace trainyard
