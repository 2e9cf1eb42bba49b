#pragma once

#include "base/files.h"

#include <mutex>

namespace trainyard {

// Lets one thread abort the requests that another makes. The engine sees the connection close, and stops the
// work.
class CallAbort {
public:
    // While a Scope lives, `abort` can abort this thread's requests. If it is null, nothing can.
    class Scope {
    public:
        explicit Scope(CallAbort* abort);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        CallAbort* m_outer;
    };

    // Returns the CallAbort of this thread's current Scope, or null.
    static CallAbort* current();

    void abort();
    // Throws Cancelled after abort().
    void check();
    // Sets the socket that abort() shuts down. Pass -1 when the request has ended.
    void watch(int socket);

private:
    std::mutex m_mutex;
    bool m_aborted = false;
    FileDescriptor m_socket; // a duplicate, so that its number cannot be reused meanwhile
};

} // namespace trainyard
