#pragma once

#include "base/json.h"
#include "base/text.h"

#include <map>

namespace trainyard::kfp {

// Converts the name of a Kubeflow task, port or parameter into one that is valid in the native format.
std::string nativeName(std::string_view key);
// Escapes the value, so that the native format reads no placeholder in it.
Json literal(const Json& value);
// The object at that path of keys, or null.
const Json& memberAt(const Json& root, std::initializer_list<std::string_view> path);

// A root parameter that holds "$", which cannot be written just before a placeholder.
constexpr auto kDollarParameter = "_dollar";

// Where a parameter's value comes from.
struct Binding {
    Json value;                // as written in the native format
    std::string reference;     // such as steps.train.rows, when `value` is just that placeholder
    std::optional<Json> known; // the value, if it is known before the run
    std::string type;          // as Kubeflow names it, if that is known
    std::string open;          // text containing Kubeflow placeholders that only a worker can fill in
    bool typedByCaller = false;

    static Binding to(const std::string& reference, const std::string& type = {});
    static Binding constant(const Json& value);
    // The same value, as the steps inside a group see it under that name.
    Binding seenAs(const std::string& name) const;
    Binding field(const std::string& name) const;
    bool isAbsent() const { return known && known->is_null(); }
    // Returns the value as written in a condition.
    std::string expression() const { return reference.empty() ? jsonText(value) : reference; }
};

using Bindings = std::map<std::string, Binding>;

// Replaces each {{$.inputs.parameters['NAME']}} in a constant with the task's input of that name.
Binding interpolated(const Json& constant, const Bindings& inputs);

// A link to an artifact's port and its companion port (see isCompanion()).
struct ArtifactLink {
    std::string step;
    std::string port;

    // Connects both ports to the input `name` and its companion.
    void connect(Json& inputs, const std::string& name) const;
};

// What the tasks of one DAG can refer to, or what one task is given.
struct Scope {
    Bindings parameters;
    std::map<std::string, ArtifactLink> artifacts;
};

} // namespace trainyard::kfp
