#pragma once

#include "kit/engine_link.h"

#include <set>

namespace trainyard {

// Tells the desktop of alerts and of runs that end, through the freedesktop.org notification service.
class Notifier : public QObject {
    Q_OBJECT

public:
    static constexpr auto kSetting = "notifications";

    Notifier(EngineLink& engine, QWidget* window);

private:
    void take(const api::Event& event);
    void takeRun(const api::Run& run);
    void send(const QString& summary, const QString& body);

    QWidget* m_window;
    std::set<std::string> m_running;
    std::set<std::string> m_ended;
};

} // namespace trainyard
