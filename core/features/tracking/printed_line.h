#pragma once

#include <QString>

#include <optional>
#include <string>
#include <vector>

namespace trainyard {

// What one line of a log says about training.
struct PrintedLine {
    std::vector<std::pair<std::string, double>> values;
    std::optional<std::int64_t> epoch;
    std::optional<std::int64_t> step; // or batch, which may begin anew in each epoch
    std::int64_t stepsInAll = 0;
};

// `text` is in lower case. The line has values only if it names a well-known metric and says little else. A
// line that only announces an epoch has that.
PrintedLine parsePrintedLine(QString text, bool isProgressBar);

} // namespace trainyard
