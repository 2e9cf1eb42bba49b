#include "features/triggers/event_source.h"
#include "features/triggers/folder_watch.h"
#include "protocol/bucket.h"
#include "protocol/secrets.h"
#include "qt/background.h"

#include <QDateTime>
#include <QDeadlineTimer>

#include <deque>
#include <set>

namespace trainyard {
namespace {

std::vector<TriggerEvent> objectsAsEvents(const Json& settings)
{
    const Bucket bucket(plainText(settings.at("bucket")),
                        Secrets(plainText(settings.at("workspace"))).credentials());
    auto objects = bucket.list();
    std::ranges::sort(objects, {},
                      [](const Bucket::Object& object) { return std::tie(object.modified, object.name); });
    std::vector<TriggerEvent> events;
    for (const auto& object : objects) {
        const std::string name = fs::path(object.name).filename();
        if (!fitsPattern(name, settings.at("objects")))
            continue;
        const std::string url = phrase("%1/%2", bucket.url(), object.name);
        events.push_back(
            {phrase("object %1 %2", object.stamp, url),
             object.name,
             {{"url", url}, {"name", name}},
             {},
             static_cast<double>(
                 QDateTime::fromString(object.modified.c_str(), Qt::ISODate).toSecsSinceEpoch())});
    }
    return events;
}

// An object appears whole, so it counts as soon as it is listed.
class BucketSource : public QObject, public EventSource {
public:
    explicit BucketSource(Json settings) : m_settings(std::move(settings)) {}

    SourceNews look(const Json& cursor, double /*now*/, std::size_t room) override
    {
        if (m_nextListing.hasExpired())
            list();
        SourceNews seen{.cursor = cursor, .problem = m_problem};
        for (; !m_arrived.empty() && seen.events.size() < room; m_arrived.pop_front())
            seen.events.push_back(m_arrived.front());
        return seen;
    }

private:
    void list()
    {
        m_nextListing = QDeadlineTimer::Forever;
        runInBackground(
            this, [settings = m_settings] { return objectsAsEvents(settings); },
            [this](const Result<std::vector<TriggerEvent>>& events) {
                m_nextListing.setRemainingTime(
                    std::llround(1000 * std::max(1.0, m_settings.at("every").get<double>())));
                m_problem = events ? "" : events.error().what();
                if (events)
                    std::ranges::copy_if(
                        *events, std::back_inserter(m_arrived),
                        [&](const TriggerEvent& event) { return m_given.insert(event.key).second; });
            },
            Lane::Waiting);
    }

    Json m_settings;
    QDeadlineTimer m_nextListing;
    std::deque<TriggerEvent> m_arrived;
    std::set<std::string> m_given;
    std::string m_problem;
};

Strings surveyBucket(const Json& settings)
{
    Strings keys;
    std::ranges::transform(objectsAsEvents(settings), std::back_inserter(keys), &TriggerEvent::key);
    return keys;
}

} // namespace

SourceType bucketSource()
{
    return {[](Database&, const Json& settings) -> std::unique_ptr<EventSource> {
                return std::make_unique<BucketSource>(settings);
            },
            surveyBucket};
}

} // namespace trainyard
