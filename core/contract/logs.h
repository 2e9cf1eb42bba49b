#pragma once

#include "contract/route.h"

namespace trainyard::api {

// Each request names one process's log. `attempt` defaults to the last, and `rank` to 0. A cached step has
// the logs of the step that did the work. Lines are numbered from 0.

constexpr std::int64_t kMostLogBytes = std::int64_t{4} * 1024 * 1024;
constexpr std::int64_t kMostLogLines = 10'000;

struct ReadLog {
    std::string run;
    std::string step;
    IfSet<std::int64_t> attempt;
    IfSet<std::int64_t> rank;
    Whole<0, INT64_MAX> offset;
    Whole<1, kMostLogBytes> limit;
};

// Without `first` or `time`, it asks for the last lines.
struct ReadLogLines {
    std::string run;
    std::string step;
    IfSet<std::int64_t> attempt;
    IfSet<std::int64_t> rank;
    Whole<0, kMostLogLines> count; // Default: 200
    Whole<0, INT64_MAX> first;
    IfSet<double> time; // for the lines around that moment
};

struct LogPage {
    std::int64_t total = 0;
    std::int64_t first = 0;
    Strings lines;
    IfSet<std::int64_t> line; // the one at the `time` that was asked for
};

struct SearchLog {
    std::string run;
    std::string step;
    IfSet<std::int64_t> attempt;
    IfSet<std::int64_t> rank;
    Required<std::string> text;
};

struct LogMatches {
    std::int64_t count = 0;
    std::vector<std::int64_t> lines; // the first 100,000
};

inline constexpr Route<ReadLog, TextAnswer> readLog{Method::Get, "/runs/:run/steps/:step/log", Role::Viewer,
                                                    "Up to 4 MB of a log, as bytes"};
inline constexpr Route<ReadLogLines, LogPage> readLogLines{
    Method::Get, "/runs/:run/steps/:step/log/lines", Role::Viewer,
    "Some lines of a log, as a terminal would show them"};
inline constexpr Route<SearchLog, LogMatches> searchLog{
    Method::Get, "/runs/:run/steps/:step/log/matches", Role::Viewer,
    "Finds the lines of a log that hold a text, in any letter case"};

} // namespace trainyard::api
