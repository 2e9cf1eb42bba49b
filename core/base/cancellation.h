#pragma once

#include "base/error.h"

#include <functional>

namespace trainyard {

// While this object lives, hashing and copying on this thread stop once `isCancelled` returns true. Scopes
// may nest. `isCancelled` is called often, also from the helper threads of that work.
class CancellationScope {
public:
    explicit CancellationScope(std::function<bool()> isCancelled)
        : m_isCancelled(std::move(isCancelled)), m_outer(std::exchange(innermost(), this))
    {
    }
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;
    ~CancellationScope() { innermost() = m_outer; }

    // This thread's innermost scope, or null.
    static const CancellationScope* current() { return innermost(); }
    bool isCancelled() const { return m_isCancelled() || (m_outer && m_outer->isCancelled()); }

private:
    static const CancellationScope*& innermost()
    {
        static thread_local const CancellationScope* scope = nullptr;
        return scope;
    }

    std::function<bool()> m_isCancelled;
    const CancellationScope* m_outer;
};

class Cancelled : public Error {
public:
    Cancelled() : Error(ErrorCode::Conflict, "It was stopped while its files were being stored.") {}
};

inline void throwIfCancelled()
{
    if (const auto* scope = CancellationScope::current(); scope && scope->isCancelled())
        throw Cancelled();
}

} // namespace trainyard
