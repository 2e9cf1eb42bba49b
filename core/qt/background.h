#pragma once

#include "base/error.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <functional>
#include <future>

namespace trainyard {

// Queues `action` for the main thread, from any thread.
inline void postToMainThread(std::function<void()> action)
{
    QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(action), Qt::QueuedConnection);
}

// Runs `action` on the main thread and waits for its value or its exception. Not for the main thread itself.
template <typename Action>
auto callOnMainThread(Action action)
{
    const auto task = std::make_shared<std::packaged_task<decltype(action())()>>(std::move(action));
    auto result = task->get_future();
    postToMainThread([task] { (*task)(); });
    return result.get();
}

// Each lane is a separate thread pool, so that slow work does not delay quick work.
enum class Lane : std::uint8_t {
    Quick,   // work between one step and the next: the cache, folders, outputs
    Long,    // keeps a CPU busy, as a gate does
    Waiting, // waits for another process or machine
};

QThreadPool& poolOf(Lane lane);

// Runs `work` on a thread of its lane, then gives its Result to `done` on the main thread, unless `owner` is
// gone by then. `work` may outlive the owner, so it must hold values, not the owner's members.
template <typename Work, typename Done>
void runInBackground(QObject* owner, Work work, Done done, Lane lane = Lane::Quick, int priority = 0)
{
    using Outcome = Result<decltype(work())>;
    poolOf(lane).start(
        [guard = QPointer<QObject>(owner), work = std::move(work), done = std::move(done)] {
            std::shared_ptr<Outcome> outcome;
            try {
                outcome = std::make_shared<Outcome>(work());
            } catch (const std::exception& exception) {
                outcome = std::make_shared<Outcome>(Error::from(exception));
            }
            postToMainThread([guard, done, outcome] {
                if (guard)
                    done(*outcome);
            });
        },
        priority);
}

} // namespace trainyard
