#pragma once

#include "base/files.h"

namespace trainyard {

// The Python environment that the agent's variables ask for, if any. It is built before the step's program
// starts and outside its observation, where the download would count as the step's own.
class PythonSetup {
public:
    PythonSetup();

    bool needsBuilding() const;
    // Builds it in a child that writes to `log`, and returns that child's id.
    int startBuilding(const FileDescriptor& log) const;
    // Changes this process's variables, which the program inherits.
    void activate() const;

private:
    std::string m_lock;
};

} // namespace trainyard
