#pragma once

#include "workers/agent/system_calls.h"

namespace trainyard {

// Keeps a command from changing what is stored, which file permissions cannot do for root. It guards against
// mistakes, and is no sandbox.
class WriteGuard {
public:
    explicit WriteGuard(const ProcessSetup& setup);

    // Returns the errno to fail the call with, or 0. A stored file that the command reaches by a hard link is
    // first replaced by a copy.
    int admit(const SystemCall& call) const;
    // Replaces all hard links with copies, for a command whose calls are not intercepted.
    void copyAllLinked() const;

private:
    enum class Change : std::uint8_t { Content, Name, Entry };

    int admit(const std::string& path, Change change) const;

    Strings m_readOnly;
    Strings m_writable;
    Strings m_linked;
};

bool changesFiles(const SystemCall& call);

} // namespace trainyard
