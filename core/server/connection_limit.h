#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

namespace trainyard {

// Keeps a server's connections from using up the process's files. When there is no room, those that have been
// open for a while without showing a token make way. Any thread may call.
class ConnectionLimit {
public:
    ConnectionLimit();

    // Waits for room for one more, and takes it. False if none came in time.
    bool admit();
    void opened(int socket);
    void identified(int socket);
    // Gives the room back. Call it before the socket is closed, when its number could be used again.
    void closing(int socket);
    // Returns when none is open.
    void drain();

private:
    using Clock = std::chrono::steady_clock;

    // Waits until fewer than `count` are open, for one round.
    bool makeRoom(std::unique_lock<std::mutex>& lock, std::size_t count);

    std::size_t m_most;
    std::mutex m_mutex;
    std::condition_variable m_freed;
    std::size_t m_open = 0;
    std::map<int, Clock::time_point> m_unidentified; // by socket: since when
};

} // namespace trainyard
