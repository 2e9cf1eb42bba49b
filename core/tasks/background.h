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

// Runs `work` on the thread pool, then gives its Result to `done` on the main thread, unless `owner` is gone
// by then. `work` may outlive the owner, so it must hold values, not the owner's members.
template <typename Work, typename Done>
void runInBackground(QObject* owner, Work work, Done done)
{
    using Outcome = Result<decltype(work())>;
    QThreadPool::globalInstance()->start(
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
        });
}

} // namespace trainyard
