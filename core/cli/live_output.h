#pragma once

#include "client/engine_client.h"

#include <atomic>
#include <cstdio>
#include <thread>

namespace trainyard {

// Prints a step's logs as they grow, on a thread of its own, until it is destroyed.
class LiveOutput {
public:
    LiveOutput(EngineClient& client, std::string run, std::string step, std::FILE* stream);

    // Tells it how many attempts and processes there are by now.
    void update(const api::Step& step);

private:
    struct Log {
        std::uint64_t offset = 0;
        std::string partialLine;
    };

    void print(bool last);
    std::string readFrom(int attempt, int rank, std::uint64_t offset) const;

    EngineClient& m_client;
    bool m_remote;
    std::string m_run;
    std::string m_step;
    std::FILE* m_stream;
    std::atomic<int> m_attempts = 0;
    std::atomic<int> m_ranks = 1;
    std::map<std::pair<int, int>, Log> m_logs;
    std::jthread m_thread;
};

} // namespace trainyard
