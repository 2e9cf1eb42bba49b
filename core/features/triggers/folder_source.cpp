#include "features/triggers/event_source.h"
#include "features/triggers/folder_watch.h"
#include "qt/background.h"
#include "qt/tr.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

#include <deque>

namespace trainyard {
namespace {

constexpr qint64 kLeastPauseMs = 200;

// It needs no cursor: the keys of the files are remembered.
class FolderSource : public QObject, public EventSource {
public:
    explicit FolderSource(const Json& settings)
        : m_watch(std::make_shared<FolderWatch>(plainText(settings.at("folder")),
                                                plainText(settings.at("pattern")),
                                                settings.at("settle").get<double>()))
    {
    }

    SourceNews look(const Json& cursor, double /*now*/, std::size_t room) override
    {
        if (m_nextListing.hasExpired())
            list();
        SourceNews seen{.cursor = cursor, .problem = m_problem};
        for (; !m_arrived.empty() && seen.events.size() < room; m_arrived.pop_front())
            seen.events.push_back(eventOf(m_arrived.front()));
        return seen;
    }

private:
    static TriggerEvent eventOf(const FolderFile& file)
    {
        const std::string name = file.path.filename();
        const bool readable = QByteArrayView(name).isValidUtf8();
        return {file.key, name,         {{"path", file.path.native()}, {"name", name}},
                {},       file.changed, readable ? "" : Tr::tr("The file's name is not UTF-8. Rename it.")};
    }

    void list()
    {
        m_nextListing = QDeadlineTimer::Forever;
        QElapsedTimer taken;
        taken.start();
        runInBackground(
            this, [watch = m_watch] { return watch->arrivals(); },
            [this, taken](const Result<std::vector<FolderFile>>& files) {
                // A huge or distant folder gets a tenth of the time at most.
                m_nextListing.setRemainingTime(
                    std::clamp<qint64>(10 * taken.elapsed(), kLeastPauseMs, 30'000));
                m_problem = files ? "" : files.error().what();
                if (files)
                    m_arrived.insert(m_arrived.end(), files->begin(), files->end());
            });
    }

    std::shared_ptr<FolderWatch> m_watch;
    QDeadlineTimer m_nextListing;
    std::deque<FolderFile> m_arrived;
    std::string m_problem;
};

Strings surveyFolder(const Json& settings)
{
    Strings keys;
    for (const auto& file : filesIn(plainText(settings.at("folder"))))
        keys.push_back(file.key);
    return settings.at("existing") == true ? Strings() : keys;
}

} // namespace

SourceType folderSource()
{
    return {[](Database&, const Json& settings) -> std::unique_ptr<EventSource> {
                return std::make_unique<FolderSource>(settings);
            },
            surveyFolder};
}

} // namespace trainyard
