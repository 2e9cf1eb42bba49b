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
    explicit EngineLink(const Workspace& workspace);
    ~EngineLink() override;

    template <typename Answer>
    using Done = std::type_identity_t<std::function<void(const Result<Answer>&)>>;

    // `done` is dropped if `owner` is gone by then.
    template <typename Params, typename Answer>
    void call(QObject* owner, const api::Route<Params, Answer>& route,
              const std::type_identity_t<Params>& params, const Done<Answer>& done)
    {
        perform(owner, workOf(route, params), done);
    }

    template <typename Params, typename Answer>
    static std::function<Answer(EngineClient&)> workOf(const api::Route<Params, Answer>& route,
                                                       const Params& params)
    {
        return [&route, params](EngineClient& client) { return client.call(route, params); };
    }

    // `work` gets the blocking client.
    template <typename Work, typename Then>
    void perform(QObject* owner, Work work, Then done)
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
    void happened(const trainyard::api::Event& event);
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
