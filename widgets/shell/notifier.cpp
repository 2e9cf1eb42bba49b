#include "shell/notifier.h"

#include "base/clock.h"
#include "client/run_requests.h"
#include "contract/run_labels.h"
#include "kit/text.h"
#include "kit/theme.h"

#include <QSettings>
#include <QWidget>
#include <QtDBus/QDBusConnection>
#include <QtDBus/QDBusMessage>

namespace trainyard {
namespace {

// A shorter run is not announced while the window is active.
constexpr double kShortRunSeconds = 30;
constexpr double kJustNowSeconds = 5;

} // namespace

Notifier::Notifier(EngineLink& engine, QWidget* window) : QObject(window), m_window(window)
{
    connect(&engine, &EngineLink::happened, this, &Notifier::take);
}

void Notifier::take(const api::Event& event)
{
    if (const auto* trigger = std::get_if<api::TriggersEvent>(&event); trigger && !trigger->trouble.empty())
        send(tr("The trigger %1 needs a look").arg(qs(trigger->name)),
             qs(trigger->trouble).section('\n', 0, 0));
    // Runs and triggers have events of their own.
    const auto isImported = [](const api::Run& run) {
        return run.source == "tensorboard" || run.source == "wandb";
    };
    if (const auto* told = std::get_if<api::NoticeEvent>(&event);
        told && told->notice.kind != "failed" && told->notice.kind != "refused")
        send(qs(told->notice.subject), qs(told->notice.text));
    if (const auto* alert = std::get_if<api::AlertEvent>(&event); alert && !isImported(alert->run))
        send(tr("%1 needs a look").arg(qs(api::titleOf(alert->run))), qs(alert->text));
    if (const auto* ofRun = std::get_if<api::RunEvent>(&event); ofRun && !isImported(ofRun->run))
        takeRun(ofRun->run);
}

void Notifier::takeRun(const api::Run& run)
{
    const std::string& id = run.id;
    if (!run.ended) {
        m_running.insert(id);
        m_ended.erase(id);
        return;
    }
    // An old run also has an event when it is renamed.
    const bool justEnded = m_running.erase(id) > 0 || now() - *run.ended < kJustNowSeconds;
    if (justEnded && m_ended.insert(id).second &&
        (!m_window->isActiveWindow() || elapsedSeconds(run) > kShortRunSeconds))
        send(tr("%1: %2").arg(qs(api::titleOf(run)), Theme::look(run.state).word),
             (tr("It took %1.").arg(elapsedText(run)) + ' ' + qs(run.reason).section('\n', 0, 0)).trimmed());
}

void Notifier::send(const QString& summary, const QString& body)
{
    if (!QSettings().value(kSetting, true).toBool())
        return;
    // Reaching the bus can block. The body is markup.
    QThreadPool::globalInstance()->start([summary, markup = body.toHtmlEscaped()] {
        const QString service = QStringLiteral("org.freedesktop.Notifications");
        auto call =
            QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
        call.setArguments({"Trainyard", 0U, QString(), summary, markup, QStringList(), QVariantMap(), -1});
        QDBusConnection::sessionBus().send(call);
    });
}

} // namespace trainyard
