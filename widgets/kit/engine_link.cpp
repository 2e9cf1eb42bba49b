#include "kit/engine_link.h"

#include "kit/text.h"

namespace trainyard {

EngineLink::EngineLink(const Workspace& workspace)
    : m_client(std::make_shared<EngineClient>(workspace, [self = QPointer(this)](const std::string& notice) {
          postToMainThread([self, notice] {
              if (self)
                  emit self->noticed(qs(notice));
          });
      }))
{
}

EngineLink::~EngineLink() = default;

void EngineLink::listen()
{
    if (std::exchange(m_listening, true))
        return;
    m_listener = std::jthread([this](const std::stop_token& stop) {
        QMetaObject::invokeMethod(this, [this, cause = relayEvents(stop)] {
            m_listening = false;
            emit lost(cause);
        });
    });
}

QString EngineLink::relayEvents(const std::stop_token& stop)
{
    try {
        m_client->follow({}, [&](const api::Event& event) {
            if (std::holds_alternative<api::HelloEvent>(event))
                QMetaObject::invokeMethod(this, &EngineLink::connected);
            else if (!std::holds_alternative<std::monostate>(event))
                QMetaObject::invokeMethod(this, [this, event] { emit happened(event); });
            // An engine that was stopped on purpose is not started again behind the user's back.
            const auto* stopping = std::get_if<api::StoppingEvent>(&event);
            return !stop.stop_requested() && (!stopping || stopping->successor);
        });
        return tr("The engine was stopped.");
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

void Refresher::request()
{
    m_stale = m_busy;
    if (!std::exchange(m_busy, true))
        m_start();
}

bool Refresher::finished()
{
    m_busy = false;
    if (!m_stale)
        return true;
    request();
    return false;
}

} // namespace trainyard
