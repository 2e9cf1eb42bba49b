#pragma once

#include "base/clock.h"
#include "protocol/growth_marks.h"

namespace trainyard {

// When each byte of a process's log or metrics file was written, for offsets that do not decrease.
class WritingTimes {
public:
    WritingTimes(const ProcessFiles& files, std::uint64_t GrowthMark::* size) : m_files(files), m_size(size)
    {
    }

    double at(std::uint64_t offset)
    {
        while (m_next < m_marks.size() && m_marks[m_next].*m_size <= offset)
            ++m_next;
        if (m_next == m_marks.size() && !m_exhausted) {
            m_marks =
                marksFrom(m_files, [&](const GrowthMark& mark) { return mark.*m_size <= offset; }, 1024);
            m_next = 0;
            m_exhausted = m_marks.empty();
        }
        return m_exhausted ? m_now : m_marks[m_next].time;
    }

private:
    const ProcessFiles& m_files;
    std::uint64_t GrowthMark::* m_size;
    std::vector<GrowthMark> m_marks;
    std::size_t m_next = 0;
    bool m_exhausted = false;
    double m_now = now();
};

} // namespace trainyard
