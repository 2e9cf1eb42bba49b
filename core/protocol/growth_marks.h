#pragma once

#include "protocol/agent_record.h"

#include <functional>
#include <vector>

// The agent notes how long a process's log and metrics file were at each moment. That dates their lines, even
// when they are read much later, without the agent standing between the process and its files.
namespace trainyard {

// Also the stored form, in little-endian bytes. The file's first mark holds only the format's version.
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

// Up to `count` marks, from the first that `isBefore` does not hold for.
std::vector<GrowthMark> marksFrom(const ProcessFiles& files,
                                  const std::function<bool(const GrowthMark&)>& isBefore, std::size_t count);

// The last mark before that time; all zero if there is none.
GrowthMark markBefore(const ProcessFiles& files, double time);

} // namespace trainyard
