#pragma once

#include "base/json.h"
#include "base/text.h"

#include <map>

namespace trainyard::kfp {

// A native name for a task, a port or a parameter of Kubeflow's.
std::string nativeName(std::string_view key);
// The value, such that the native format finds no placeholder in it.
Json literal(const Json& value);
// The object at that path of keys, or null.
const Json& memberAt(const Json& root, std::initializer_list<std::string_view> path);

// A root parameter that holds "$", which cannot be written just before a placeholder.
constexpr auto kDollarParameter = "_dollar";

// Where a parameter's value comes from.
struct Binding {
    Json value;                // in the native format's words
    std::string reference;     // such as steps.train.rows, when `value` is just that placeholder
    std::optional<Json> known; // when it is known before the run
    std::string type;          // as Kubeflow names it, if that is known
    std::string open; // text with the placeholders of Kubeflow's in it that only a worker can fill in
    bool typedByCaller = false;

    static Binding to(const std::string& reference, const std::string& type = {});
    static Binding constant(const Json& value);
    // The same value, as the steps inside a group see it under that name.
    Binding seenAs(const std::string& name) const;
    Binding field(const std::string& name) const;
    bool isAbsent() const { return known && known->is_null(); }
    // For a condition.
    std::string expression() const { return reference.empty() ? jsonText(value) : reference; }
};

using Bindings = std::map<std::string, Binding>;

// A constant with the task's other inputs put in for its {{$.inputs.parameters['NAME']}}.
Binding interpolated(const Json& constant, const Bindings& inputs);

// An artifact's two ports, as links.
struct ArtifactLink {
    std::string step;
    std::string port;

    // Makes it the input of that name.
    void connect(Json& inputs, const std::string& name) const;
};

// What the tasks of one DAG can refer to, or what one task is given.
struct Scope {
    Bindings parameters;
    std::map<std::string, ArtifactLink> artifacts;
};

} // namespace trainyard::kfp
