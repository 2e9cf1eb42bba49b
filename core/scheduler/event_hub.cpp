#include "scheduler/event_hub.h"

#include "qt/background.h"

namespace trainyard {

namespace {

std::string eventText(const api::Event& event)
{
    return "data: " + jsonText(api::encodeEvent(event)) + "\n\n";
}

} // namespace

void Subscription::push(const std::string& text)
{
    // A client that stops reading is cut off, and catches up from the stored state when it reconnects.
    constexpr std::size_t kMaxBacklog = std::size_t{32} * 1024 * 1024;
    {
        const std::scoped_lock lock(m_mutex);
        m_closed = m_closed || m_pending.size() > kMaxBacklog;
        if (!m_closed)
            m_pending += text;
    }
    m_news.notify_one();
}

void Subscription::greet(const api::Event& event)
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

void EventHub::publish(const std::string& run, const std::function<api::Event()>& describe)
{
    std::string text;
    for (const auto& subscription : subscribers()) {
        if (!subscription->wants(run))
            continue;
        if (text.empty())
            text = eventText(describe());
        subscription->push(text);
    }
}

void EventHub::modelsChanged()
{
    publish({}, [] { return api::ModelsEvent(); });
    // Later, since this may be inside a transaction.
    for (const auto& listener : m_modelListeners)
        postToMainThread(listener);
}

void EventHub::closeAll(const api::Event& farewell)
{
    for (const auto& subscription : subscribers()) {
        subscription->push(eventText(farewell));
        subscription->close();
    }
}

} // namespace trainyard
