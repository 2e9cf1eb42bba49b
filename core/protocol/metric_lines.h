#pragma once

#include "base/files.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace trainyard {

constexpr std::size_t kMaxMetricNameBytes = 250;

// One line of $TRAINYARD_METRICS, such as {"step": 10, "loss": 0.31}.
struct MetricLine {
    std::optional<std::int64_t> step;
    std::optional<double> time;     // "_time"
    std::optional<double> progress; // "_progress", from 0 to 1
    std::vector<std::pair<std::string, double>> values;
    std::vector<std::string> ignored; // keys whose values are not numbers
};

// The built-in steps report through the same file as a user's command.
class MetricWriter {
public:
    // Writes nothing when $TRAINYARD_METRICS is not set.
    MetricWriter();
    void write(const MetricLine& line);

private:
    fs::path m_path;
    FileDescriptor m_file;
};

} // namespace trainyard
