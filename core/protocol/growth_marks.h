#pragma once

#include "protocol/agent_record.h"

#include <functional>
#include <vector>

// The agent records the sizes of a process's log and metrics file over time. That gives their lines
// timestamps, even when they are read much later, while the process still writes the files directly.
namespace trainyard {

// Marks are stored in this layout, little-endian. The file's first mark holds only the format's version.
struct GrowthMark {
    double time = 0;
    std::uint64_t logBytes = 0;
    std::uint64_t metricsBytes = 0;
};

class GrowthRecorder {
public:
    static constexpr double kIntervalSeconds = 0.05;

    explicit GrowthRecorder(ProcessFiles files) : m_files(std::move(files)) {}
    // Adds a mark if either file has grown.
    void note() noexcept;

private:
    ProcessFiles m_files;
    GrowthMark m_last;
};

// Returns up to `count` marks, starting at the first one for which `isBefore` is false.
std::vector<GrowthMark> marksFrom(const ProcessFiles& files,
                                  const std::function<bool(const GrowthMark&)>& isBefore, std::size_t count);

// The last mark before that time; all zero if there is none.
GrowthMark markBefore(const ProcessFiles& files, double time);

} // namespace trainyard
