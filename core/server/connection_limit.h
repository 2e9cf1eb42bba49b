#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

namespace trainyard {

// Keeps a server's connections from using up the process's file descriptors. At the limit, it closes
// connections that have been open for a while without presenting a token. Any thread may use it.
class ConnectionLimit {
public:
    ConnectionLimit();

    // Waits for a free connection slot, and takes it. Returns false if none came free in time.
    bool admit();
    void opened(int socket);
    void identified(int socket);
    // Frees the slot. Call it before closing the socket, after which its number could be reused.
    void closing(int socket);
    // Waits until no connection is open.
    void drain();

private:
    using Clock = std::chrono::steady_clock;

    // Waits briefly until fewer than `count` connections are open. On a timeout, shuts down idle unidentified
    // connections and returns false.
    bool makeRoom(std::unique_lock<std::mutex>& lock, std::size_t count);

    std::size_t m_most;
    std::mutex m_mutex;
    std::condition_variable m_freed;
    std::size_t m_open = 0;
    std::map<int, Clock::time_point> m_unidentified; // when each socket was opened
};

} // namespace trainyard
