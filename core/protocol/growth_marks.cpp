#include "protocol/growth_marks.h"

#include "base/clock.h"

#include <algorithm>
#include <fstream>

namespace trainyard {
namespace {

constexpr GrowthMark kVersionMark{.logBytes = 1};

std::vector<GrowthMark> readMarks(const fs::path& file, std::uint64_t first, std::size_t count)
{
    const std::string bytes = readRange(file, first * sizeof(GrowthMark), count * sizeof(GrowthMark));
    std::vector<GrowthMark> marks(bytes.size() / sizeof(GrowthMark));
    std::copy_n(bytes.data(), marks.size() * sizeof(GrowthMark), reinterpret_cast<char*>(marks.data()));
    return marks;
}

std::uint64_t firstNotBefore(const fs::path& file, const std::function<bool(const GrowthMark&)>& isBefore)
{
    std::uint64_t first = 1;
    for (std::uint64_t end = sizeOrZero(file) / sizeof(GrowthMark); first < end;) {
        const std::uint64_t middle = first + (end - first) / 2;
        if (isBefore(readMarks(file, middle, 1).at(0)))
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

} // namespace

void GrowthRecorder::note() noexcept
{
    const GrowthMark mark{now(), sizeOrZero(m_files.log()), sizeOrZero(m_files.metrics())};
    if (mark.logBytes == m_last.logBytes && mark.metricsBytes == m_last.metricsBytes)
        return;
    std::ofstream file(m_files.marks(), std::ios::app | std::ios::binary);
    if (m_last.time == 0)
        file.write(reinterpret_cast<const char*>(&kVersionMark), sizeof kVersionMark);
    file.write(reinterpret_cast<const char*>(&mark), sizeof mark);
    m_last = mark;
}

std::vector<GrowthMark> marksFrom(const ProcessFiles& files,
                                  const std::function<bool(const GrowthMark&)>& isBefore, std::size_t count)
{
    return readMarks(files.marks(), firstNotBefore(files.marks(), isBefore), count);
}

GrowthMark markBefore(const ProcessFiles& files, double time)
{
    const auto next = firstNotBefore(files.marks(), [&](const GrowthMark& mark) { return mark.time < time; });
    return next > 1 ? readMarks(files.marks(), next - 1, 1).at(0) : GrowthMark();
}

} // namespace trainyard
