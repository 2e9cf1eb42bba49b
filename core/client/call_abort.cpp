#include "client/call_abort.h"

#include "base/cancellation.h"

#include <fcntl.h>
#include <sys/socket.h>

namespace trainyard {
namespace {

thread_local CallAbort* currentAbort = nullptr;

} // namespace

CallAbort::Scope::Scope(CallAbort* abort) : m_outer(std::exchange(currentAbort, abort)) {}

CallAbort::Scope::~Scope()
{
    currentAbort = m_outer;
}

CallAbort* CallAbort::current()
{
    return currentAbort;
}

void CallAbort::abort()
{
    const std::scoped_lock lock(m_mutex);
    m_aborted = true;
    if (m_socket)
        ::shutdown(m_socket.get(), SHUT_RDWR);
}

void CallAbort::check()
{
    const std::scoped_lock lock(m_mutex);
    if (m_aborted)
        throw Cancelled();
}

void CallAbort::watch(int socket)
{
    const std::scoped_lock lock(m_mutex);
    m_socket = FileDescriptor(socket < 0 ? -1 : ::fcntl(socket, F_DUPFD_CLOEXEC, 0));
}

} // namespace trainyard
