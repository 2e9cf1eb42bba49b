#include "scheduler/event_hub.h"

namespace trainyard {

namespace {

std::string eventText(const Json& event)
{
    return "data: " + jsonText(event) + "\n\n";
}

} // namespace

void Subscription::push(const Json& event)
{
    // A client that stops reading is cut off, and catches up from the stored state when it reconnects.
    constexpr std::size_t kMaxBacklog = std::size_t{32} * 1024 * 1024;
    const std::string text = eventText(event);
    {
        const std::scoped_lock lock(m_mutex);
        m_closed = m_closed || m_pending.size() > kMaxBacklog;
        if (!m_closed)
            m_pending += text;
    }
    m_news.notify_one();
}

void Subscription::greet(const Json& event)
{
    const std::string text = eventText(event);
    const std::scoped_lock lock(m_mutex);
    m_pending.insert(0, text);
}

void Subscription::close()
{
    const std::scoped_lock lock(m_mutex);
    m_closed = true;
    m_news.notify_one();
}

std::optional<std::string> Subscription::take(std::chrono::milliseconds patience)
{
    std::unique_lock lock(m_mutex);
    m_news.wait_for(lock, patience, [this] { return m_closed || !m_pending.empty(); });
    if (m_closed && m_pending.empty())
        return std::nullopt;
    return std::exchange(m_pending, {});
}

std::shared_ptr<Subscription> EventHub::subscribe(const std::string& run)
{
    auto subscription = std::make_shared<Subscription>(run);
    const std::scoped_lock lock(m_mutex);
    m_subscriptions.push_back(subscription);
    return subscription;
}

std::vector<std::shared_ptr<Subscription>> EventHub::subscribers()
{
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_subscriptions, std::mem_fn(&std::weak_ptr<Subscription>::expired));
    std::vector<std::shared_ptr<Subscription>> living;
    for (const auto& subscription : m_subscriptions) {
        if (auto held = subscription.lock())
            living.push_back(std::move(held));
    }
    return living;
}

void EventHub::publish(const std::string& run, const std::function<Json()>& describe)
{
    Json event;
    for (const auto& subscription : subscribers()) {
        if (!subscription->wants(run))
            continue;
        if (event.is_null())
            event = describe();
        subscription->push(event);
    }
}

void EventHub::closeAll(const Json& farewell)
{
    for (const auto& subscription : subscribers()) {
        subscription->push(farewell);
        subscription->close();
    }
}

} // namespace trainyard
