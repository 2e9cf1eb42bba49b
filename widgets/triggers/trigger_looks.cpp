#include "triggers/trigger_looks.h"

#include "pipeline/triggers/trigger_kinds.h"

#include <QDate>

namespace trainyard {
namespace {

struct Looks {
    Q_DECLARE_TR_FUNCTIONS(trainyard::TriggersPage)
};

} // namespace

StateLook triggerLook(const Json& trigger)
{
    if (trigger.at("paused") == true)
        return {"paused", Looks::tr("Paused"),
                textOf(trigger.at("problem")).isEmpty() ? Tone::Muted : Tone::Warning};
    if (trigger.at("failed") != 0 || !textOf(trigger.at("problem")).isEmpty())
        return {"problem", Looks::tr("Needs a look"), Tone::Warning};
    return {"succeeded", Looks::tr("Active"), Tone::Good};
}

StateLook firingLook(const Json& firing)
{
    const std::string state = firing.at("state");
    if (!firing.at("run_state").is_null())
        return Theme::look(stateNamed(plainText(firing.at("run_state"))));
    if (state == "failed")
        return {"problem", Looks::tr("Could not start"), Tone::Bad};
    if (state == "started")
        return {"close", Looks::tr("Run deleted"), Tone::Muted};
    return Theme::look(state == "waiting" ? State::Pending : State::Skipped);
}

QString kindIcon(const Json& trigger)
{
    const auto& kinds = triggerKinds();
    const auto kind = std::ranges::find(kinds, plainText(trigger.at("kind")), &TriggerKind::name);
    return kind == kinds.end() ? QStringLiteral("triggers") : qs(kind->icon);
}

QString triggerSummary(const Json& trigger)
{
    try {
        return qs(triggerKind(plainText(trigger.at("kind"))).describe(trigger.at("source")));
    } catch (const std::exception&) {
        // A newer engine may have kinds and settings that this window lacks.
        return textOf(trigger.at("summary"));
    }
}

QString scheduledText(const Json& time)
{
    const QString text = textOf(time.at("text"));
    const QDate date = QDate::fromString(text.left(10), Qt::ISODate);
    return QStringLiteral("%1 %2 %3 %4")
        .arg(QLocale().dayName(date.dayOfWeek(), QLocale::ShortFormat), text.left(10), text.mid(11, 5),
             text.mid(19));
}

QString scheduledLines(const Json& times)
{
    QStringList lines;
    for (const auto& time : times)
        lines << scheduledText(time);
    return lines.join('\n');
}

} // namespace trainyard
