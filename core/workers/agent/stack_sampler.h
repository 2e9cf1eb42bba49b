#pragma once

#include "protocol/agent_record.h"
#include "protocol/growth_marks.h"

#include <functional>

namespace trainyard {

// While a process writes neither to its log nor to its metrics file, records where its ranks stand. The file
// is described in protocol/readings.h.
class StackSampler {
public:
    using Family = std::function<std::vector<int>()>;

    StackSampler(ProcessFiles files, double started, Family family);
    // Call it about once a second. It may take several.
    void look();

private:
    ProcessFiles m_files;
    Family m_family;
    std::uint64_t m_written = 0;
    double m_silentSince;
    double m_due;
    bool m_recorded = false; // in this silence
};

} // namespace trainyard
