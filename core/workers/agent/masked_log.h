#pragma once

#include "base/process.h"

#include <future>

namespace trainyard {

// Where a process writes its output: the log itself, or a pipe to it if $TRAINYARD_MASKED names secrets.
class MaskedLog {
public:
    explicit MaskedLog(const fs::path& log);

    const FileDescriptor& input() const { return m_pipe ? m_pipe->writeEnd : m_log; }
    // Call it after the process has been forked.
    void start();
    // Call it after the process and its descendants have ended.
    void finish();

private:
    FileDescriptor m_log;
    std::optional<Pipe> m_pipe;
    std::future<void> m_copying;
};

} // namespace trainyard
