#pragma once

#include "client/call_abort.h"
#include "kit/engine_link.h"

namespace trainyard {

// For a view that shows the answer to its latest question. A new call, cancel() and the end of this object
// each supersede the call before: its answer is dropped, and the engine stops working on it. Use it only for
// calls that change nothing.
class LatestCall {
public:
    explicit LatestCall(EngineLink& link) : m_link(link) {}
    LatestCall(const LatestCall&) = delete;
    LatestCall& operator=(const LatestCall&) = delete;
    ~LatestCall() { cancel(); }

    template <typename Params, typename Answer>
    void call(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params,
              const EngineLink::Done<Answer>& done)
    {
        perform(EngineLink::workOf(route, params), done);
    }

    // `work` gets the blocking client, and may make several requests.
    template <typename Work, typename Then>
    void perform(Work work, Then done)
    {
        cancel();
        m_pending = std::make_shared<CallAbort>();
        m_link.perform(
            &m_owner,
            [abort = m_pending, work = std::move(work)](EngineClient& client) {
                const CallAbort::Scope scope(abort.get());
                return work(client);
            },
            [this, abort = m_pending, done = std::move(done)](const auto& result) {
                if (m_pending != abort)
                    return;
                m_pending.reset();
                done(result);
            });
    }

    void cancel()
    {
        if (const auto abort = std::exchange(m_pending, nullptr))
            abort->abort();
    }

    bool isPending() const { return m_pending != nullptr; }

private:
    EngineLink& m_link;
    QObject m_owner;
    std::shared_ptr<CallAbort> m_pending;
};

} // namespace trainyard
