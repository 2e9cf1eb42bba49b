#include "server/connection_limit.h"

#include <algorithm>

#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

namespace trainyard {

ConnectionLimit::ConnectionLimit()
{
    // The other half is for the files that requests and steps open. To raise the limit would raise it for
    // the steps too.
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    m_most = std::clamp<std::size_t>(files.rlim_cur / 2, 8, 1024);
}

bool ConnectionLimit::admit()
{
    std::unique_lock lock(m_mutex);
    for (const auto deadline = Clock::now() + std::chrono::seconds(1); Clock::now() < deadline;) {
        if (makeRoom(lock, m_most)) {
            ++m_open;
            return true;
        }
    }
    return false;
}

void ConnectionLimit::opened(int socket)
{
    const std::scoped_lock lock(m_mutex);
    m_unidentified[socket] = Clock::now();
}

void ConnectionLimit::identified(int socket)
{
    const std::scoped_lock lock(m_mutex);
    m_unidentified.erase(socket);
}

void ConnectionLimit::closing(int socket)
{
    const std::scoped_lock lock(m_mutex);
    m_unidentified.erase(socket);
    --m_open;
    m_freed.notify_one();
}

void ConnectionLimit::drain()
{
    std::unique_lock lock(m_mutex);
    while (!makeRoom(lock, 1)) {
    }
}

bool ConnectionLimit::makeRoom(std::unique_lock<std::mutex>& lock, std::size_t count)
{
    using namespace std::chrono_literals;
    if (m_freed.wait_for(lock, 20ms, [&] { return m_open < count; }))
        return true;
    for (const auto& [socket, since] : m_unidentified) {
        // With bytes waiting, it is the server that is slow.
        if (int waiting = 0;
            Clock::now() - since >= 200ms && ::ioctl(socket, FIONREAD, &waiting) == 0 && waiting == 0)
            ::shutdown(socket, SHUT_RDWR);
    }
    return false;
}

} // namespace trainyard
