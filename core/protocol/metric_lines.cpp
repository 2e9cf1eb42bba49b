#include "protocol/metric_lines.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/process.h"

#include <fcntl.h>

namespace trainyard {

MetricWriter::MetricWriter() : m_path(environmentValue("TRAINYARD_METRICS"))
{
    if (!m_path.empty())
        m_file = openFile(m_path, O_WRONLY | O_CREAT | O_APPEND);
}

void MetricWriter::write(const MetricLine& line)
{
    if (!m_file)
        return;
    Json fields = {{"_time", line.time.value_or(now())}};
    if (line.step)
        fields["step"] = *line.step;
    if (line.progress)
        fields["_progress"] = *line.progress;
    for (const auto& [name, value] : line.values)
        fields[name] = encodeNumber(value);
    writeAll(m_file, jsonText(fields) + "\n", m_path);
}

} // namespace trainyard
