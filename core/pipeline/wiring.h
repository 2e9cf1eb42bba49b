#pragma once

#include "pipeline/pipeline.h"

// Decides which ports can be connected.
namespace trainyard {

struct PortRef {
    std::string step;
    std::string port; // empty for the place where a step takes a new, named input
    bool output = false;

    auto operator<=>(const PortRef&) const = default;
    std::string text() const { return step + "." + port; }
};

PortType typeOfPort(const Pipeline& pipeline, const PortRef& port);

// Checks wires from one fixed port to any other, for example while a wire is being dragged.
class ConnectionChecker {
public:
    ConnectionChecker(const Pipeline& pipeline, PortRef start);
    // Returns why the wire is refused, or nothing if it is allowed.
    std::optional<std::string> fault(const PortRef& end) const;

private:
    const Pipeline& m_pipeline;
    PortRef m_start;
    std::vector<bool> m_closesCycle; // by step index
};

// Picks the port of `step` to connect to a port with the given name and type: a free compatible one of the
// same name, or else the first free compatible one.
std::optional<PortRef> bestPort(const Step& step, bool output, const std::string& otherName,
                                PortType otherType);
// A step of that type with nothing filled in.
Step blankStep(const StepType& type);
// Marks, by step index, `steps` and everything downstream of them, or upstream if `upstream` is true.
std::vector<bool> reachableFrom(const Pipeline& pipeline, const Strings& steps, bool upstream);

} // namespace trainyard
