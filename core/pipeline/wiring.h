#pragma once

#include "pipeline/pipeline.h"

// Which ports can be joined.
namespace trainyard {

struct PortRef {
    std::string step;
    std::string port; // empty for the place where a step takes a new, named input
    bool output = false;

    auto operator<=>(const PortRef&) const = default;
    std::string text() const { return step + "." + port; }
};

PortType typeOfPort(const Pipeline& pipeline, const PortRef& port);

// Judges wires from one port to any other, as while one is being dragged.
class ConnectionChecker {
public:
    ConnectionChecker(const Pipeline& pipeline, PortRef start);
    // Why the wire is refused; nothing when it fits.
    std::optional<std::string> fault(const PortRef& end) const;

private:
    const Pipeline& m_pipeline;
    PortRef m_start;
    std::vector<bool> m_closesCycle; // by step
};

// The port of `step` that a wire from the other side would best take: a free one of the same name, else the
// first free one that fits.
std::optional<PortRef> bestPort(const Step& step, bool output, const std::string& otherName,
                                PortType otherType);
// A step of that type with nothing filled in.
Step blankStep(const StepType& type);
// Those steps and all that they feed or, going `upstream`, all that feed them. By step.
std::vector<bool> reachableFrom(const Pipeline& pipeline, const Strings& steps, bool upstream);

} // namespace trainyard
