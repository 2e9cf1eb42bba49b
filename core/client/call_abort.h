#pragma once

#include "base/files.h"

#include <mutex>

namespace trainyard {

// Lets another thread break off the requests that one thread makes. The engine sees the connection close, and
// stops the work.
class CallAbort {
public:
    // Covers the requests of this thread for as long as it lives. With null, they cannot be broken off.
    class Scope {
    public:
        explicit Scope(CallAbort* abort);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        CallAbort* m_outer;
    };

    // This thread's, or null.
    static CallAbort* current();

    void abort();
    // Throws Cancelled after abort().
    void check();
    // The socket of the request that is being made, or -1 after it.
    void watch(int socket);

private:
    std::mutex m_mutex;
    bool m_aborted = false;
    FileDescriptor m_socket; // a duplicate, so that its number cannot come to mean another
};

} // namespace trainyard
