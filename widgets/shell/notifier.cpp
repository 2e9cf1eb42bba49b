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

// A shorter run, in a window that the user is looking at, needs no telling.
constexpr double kShortRunSeconds = 30;
constexpr double kJustNowSeconds = 5;

} // namespace

Notifier::Notifier(EngineLink& engine, QWidget* window) : QObject(window), m_window(window)
{
    connect(&engine, &EngineLink::happened, this, &Notifier::take);
}

void Notifier::take(const Json& event)
{
    if (const QString trouble = textOf(member(event, "trouble")); !trouble.isEmpty())
        send(tr("The trigger %1 needs a look").arg(textOf(event.at("name"))), trouble.section('\n', 0, 0));
    // Runs and triggers have events of their own.
    if (const Json& notice = member(event, "notice");
        notice.is_object() && notice.at("kind") != "failed" && notice.at("kind") != "refused")
        send(textOf(notice.at("subject")), textOf(notice.at("text")));
    const Json& run = member(event, "run");
    if (!run.is_object() || run.at("source") == "tensorboard")
        return;
    if (event.at("type") == "alert")
        send(tr("%1 needs a look").arg(qs(runTitle(run))), textOf(event.at("text")));
    if (event.at("type") != "run")
        return;
    const std::string id = run.at("id");
    if (run.at("ended").is_null()) {
        m_running.insert(id);
        m_ended.erase(id);
        return;
    }
    // An old run also has an event when it is renamed.
    const bool justEnded = m_running.erase(id) > 0 || now() - run.at("ended").get<double>() < kJustNowSeconds;
    if (justEnded && m_ended.insert(id).second &&
        (!m_window->isActiveWindow() || elapsedSeconds(run) > kShortRunSeconds))
        send(tr("%1: %2").arg(qs(runTitle(run)), Theme::look(run).word),
             (tr("It took %1.").arg(elapsedText(run)) + ' ' + textOf(run.at("reason")).section('\n', 0, 0))
                 .trimmed());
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
