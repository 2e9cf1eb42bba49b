#pragma once

#include "base/json.h"
#include "contract/events.h"

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>

namespace trainyard {

// One client's events, in the server-sent events format.
class Subscription {
public:
    explicit Subscription(std::string run) : m_run(std::move(run)) {}

    bool wants(const std::string& run) const { return m_run.empty() || m_run == run; }
    void push(const std::string& text);
    // Queues the event ahead of those that are pending.
    void greet(const api::Event& event);
    void close();
    // Returns the pending events, or an empty text if none arrives within `patience`. Returns nothing once
    // the subscription is closed and drained.
    std::optional<std::string> take(std::chrono::milliseconds patience);

private:
    const std::string m_run;
    std::mutex m_mutex;
    std::condition_variable m_news;
    std::string m_pending;
    bool m_closed = false;
};

// Pushes the engine's changes to its clients. Any thread may use it.
class EventHub {
public:
    // If `run` is not empty, only that run's events are delivered. The subscription ends when the last
    // pointer to it is dropped.
    std::shared_ptr<Subscription> subscribe(const std::string& run);
    // `describe` is called only if someone listens.
    void publish(const std::string& run, const std::function<api::Event()>& describe);
    // Notifies the clients, and then calls the listeners of onModelsChanged() on the main thread.
    void modelsChanged();
    // Call it before the engine starts.
    void onModelsChanged(std::function<void()> listener) { m_modelListeners.push_back(std::move(listener)); }
    void closeAll(const api::Event& farewell);
    std::size_t subscriberCount() { return subscribers().size(); }

private:
    std::vector<std::shared_ptr<Subscription>> subscribers();

    std::mutex m_mutex;
    std::vector<std::weak_ptr<Subscription>> m_subscriptions;
    std::vector<std::function<void()>> m_modelListeners;
};

} // namespace trainyard
