#pragma once

#include "features/vertex/call.h"

namespace trainyard::vertex {

// What one pool of a job runs.
struct Program {
    std::string image;
    Strings command; // for a package, the module's arguments
    std::string module;
    Strings packages; // gs:// addresses
};

// Reads a WorkerPoolSpec's containerSpec or pythonPackageSpec.
Program programOf(const Json& pool);
Strings commandInImage(const Program& program);

// Runs a job's programs without their image.
class HostPrograms {
public:
    HostPrograms(Call& call, bool onTarget) : m_call(call), m_onTarget(onTarget) {}

    Strings commandFor(Program program);
    // Adds the `code` and the `requirements` that those commands need.
    void complete(Json& step) const;

private:
    void addCode(const Strings& command);
    Json needs() const;

    Call& m_call;
    bool m_onTarget;
    Strings m_packages;
    Strings m_requirements;
    Strings m_code;
};

} // namespace trainyard::vertex
