#pragma once

#include "base/json.h"
#include "base/text.h"

#include <functional>

namespace trainyard {

// File is any file or folder. Any is for inputs only. A List is a folder with the entries 0, 1 and so on.
enum class PortType : std::uint8_t { Any, File, Folder, Table, Model, Evaluation, Value, List };

std::string portTypeName(PortType type);
std::optional<PortType> outputTypeNamed(std::string_view name);
Strings outputTypeNames();
bool accepts(PortType input, PortType output);
bool isFolder(PortType type);

struct Port {
    std::string name;
    PortType type = PortType::Any;
    bool optional = false;

    bool operator==(const Port&) const = default;
};

const Port* findPort(const std::vector<Port>& ports, std::string_view name);
Strings portNames(const std::vector<Port>& ports);

enum class OptionKind : std::uint8_t {
    Text,
    Integer,
    Number,
    Boolean,
    Choice,
    Duration,           // in seconds once read
    Path,               // a file or folder whose content is part of the cache key
    Sql,                // {text, values} once read, with placeholders bound as $1, $2 and so on
    Expression,         // one expression in SQL, read as Sql is
    ExpressionByColumn, // a list of {name, text, values} once read, in the order written
    Column,
    Columns,
    Texts,
    Integers,
    ChoiceByColumn,
    RangeByColumn,
    TextByColumn,
    TextsByColumn,
    NumberByClass,
    Data, // any value
};

inline bool isSql(OptionKind kind)
{
    return kind == OptionKind::Sql || kind == OptionKind::Expression ||
           kind == OptionKind::ExpressionByColumn;
}

// One of the parameters that go under `with`.
struct Option {
    std::string name;
    OptionKind kind = OptionKind::Text;
    std::string help;
    Json fallback; // the default; null for none
    bool required = false;
    std::optional<double> least;
    std::optional<double> most;
    Strings choices;
};

// Where a step's work is done. A Flow step only controls other steps.
enum class Runner : std::uint8_t { Engine, TableWorker, ModelWorker, ComponentWorker, Command, Flow };

struct Step;
// Reports an error, given the option's name and a message.
using Complain = std::function<void(const std::string&, const std::string&)>;

// Declares a step type. Validation, the window and the reference page are all derived from this.
struct StepType {
    std::string name;
    std::string group; // empty keeps it out of the palette
    std::string summary;
    Strings keywords; // further words that the palette's search finds it by
    Runner runner = Runner::Engine;
    std::vector<Port> inputs;
    std::optional<PortType> namedInputs; // set when the pipeline names the inputs, as many as it likes
    std::vector<Port> outputs;
    bool namedOutputs = false; // the pipeline declares them under `outputs`
    std::vector<Option> options;
    bool distributed = false; // takes several workers
    bool usesGpu = false;     // can use a GPU even if it is not distributed
    bool alwaysRuns = false;  // reads or changes external state, so it is never cached
    int version = 1;          // increase it when the same inputs start to give a different result
    // Checks rules that span several options, and may add values to `with`.
    void (*finish)(Step&, const Complain&) = nullptr;

    // The options that the inspector shows unfolded. If there are none, it shows all.
    Strings common;

    const Option* option(std::string_view optionName) const;
};

const std::vector<StepType>& stepTypes();
const StepType* findStepType(std::string_view name);

// The options that every step accepts: policy options beside `uses`, compute options under `compute`.
const std::vector<Option>& policyOptions();
const std::vector<Option>& computeOptions();

// Generates the text of docs/steps.md.
std::string stepReference();

} // namespace trainyard
