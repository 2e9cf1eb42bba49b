#pragma once

#include "client/engine_client.h"
#include "qt/background.h"

#include <QObject>

#include <thread>

namespace trainyard {

// The window's way to the engine. Calls run in the background; answers and events arrive on the GUI thread.
class EngineLink : public QObject {
    Q_OBJECT

public:
    using Answer = std::function<void(const Result<Json>&)>;

    explicit EngineLink(const Workspace& workspace);
    ~EngineLink() override;

    // `done` is dropped if `owner` is gone by then.
    void call(QObject* owner, const ApiCall& request, const Answer& done);

    // `work` gets the blocking client.
    template <typename Work, typename Done>
    void perform(QObject* owner, Work work, Done done)
    {
        runInBackground(
            owner, [client = m_client, work = std::move(work)] { return work(*client); }, std::move(done));
        listen();
    }

    // Starts the engine and the stream of events, unless they are running.
    void listen();
    bool isListening() const { return m_listening; }

signals:
    // Events may have been missed, so whatever is shown should be fetched again.
    void connected();
    void happened(const trainyard::Json& event);
    void lost(const QString& cause);
    void noticed(const QString& text);

private:
    // Returns why it stopped listening.
    QString relayEvents(const std::stop_token& stop);

    std::shared_ptr<EngineClient> m_client;
    bool m_listening = false;
    std::jthread m_listener;
};

// Keeps one request in flight: asking again meanwhile repeats it once afterwards, however often that was.
class Refresher {
public:
    // `start` must lead to finished().
    explicit Refresher(std::function<void()> start) : m_start(std::move(start)) {}

    void request();
    // Returns whether the answer is still current.
    bool finished();

private:
    std::function<void()> m_start;
    bool m_busy = false;
    bool m_stale = false;
};

} // namespace trainyard
