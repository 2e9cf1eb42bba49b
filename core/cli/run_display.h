#pragma once

#include "contract/events.h"
#include "contract/tracking.h"

#include <chrono>
#include <map>
#include <set>

namespace trainyard {

// The run's steps as a table, then how it ended.
std::string describeRun(const api::Run& run, const api::RunDetails& details);
// The causes of failure with their last log lines, and a closing line.
std::string describeOutcome(const api::Run& run, bool quotesLogs = true);

// Shows a run as it goes: a line for each step that ends and, on a terminal, live lines for those that are
// running. Elsewhere a running step gets a line when it starts and then every few seconds.
class RunDisplay {
public:
    explicit RunDisplay(std::FILE* stream);
    RunDisplay(const RunDisplay&) = delete;
    RunDisplay& operator=(const RunDisplay&) = delete;
    ~RunDisplay();

    // `event` has been applied to `run` already.
    void update(const api::Run& run, const api::Event& event);

private:
    using Clock = std::chrono::steady_clock;

    std::string news(const std::string& name, const api::Step& step);
    std::string line(const std::string& name, const api::Step& step) const;
    std::string liveLines(const api::Run& run);
    std::string eraseLiveLines();

    std::FILE* m_stream;
    bool m_live;
    std::size_t m_nameWidth = 0;
    std::size_t m_liveLineCount = 0;
    std::set<std::string> m_ended;
    std::set<std::string> m_waits; // each reason is shown once, however many steps have it
    std::map<std::string, std::pair<int, Clock::time_point>> m_running; // the attempt last shown, and when
};

} // namespace trainyard
