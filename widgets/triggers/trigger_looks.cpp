#include "triggers/trigger_looks.h"

#include "pipeline/triggers/trigger_kinds.h"

#include <QDate>

namespace trainyard {
namespace {

struct Looks {
    Q_DECLARE_TR_FUNCTIONS(trainyard::TriggersPage)
};

} // namespace

StateLook triggerLook(const api::Trigger& trigger)
{
    if (trigger.paused)
        return {"paused", Looks::tr("Paused"), trigger.problem.empty() ? Tone::Muted : Tone::Warning};
    if (trigger.failed != 0 || !trigger.problem.empty())
        return {"problem", Looks::tr("Needs a look"), Tone::Warning};
    return {"succeeded", Looks::tr("Active"), Tone::Good};
}

StateLook firingLook(const api::Firing& firing)
{
    if (firing.runState)
        return Theme::look(*firing.runState);
    if (firing.state == FiringState::Failed)
        return {"problem", Looks::tr("Could not start"), Tone::Bad};
    if (firing.state == FiringState::Started)
        return {"close", Looks::tr("Run deleted"), Tone::Muted};
    return Theme::look(firing.state == FiringState::Waiting ? State::Pending : State::Skipped);
}

QString kindIcon(const api::Trigger& trigger)
{
    const auto& kinds = triggerKinds();
    const auto kind = std::ranges::find(kinds, std::string_view(trigger.definition.kind), &TriggerKind::name);
    return kind == kinds.end() ? QStringLiteral("triggers") : qs(kind->icon);
}

QString triggerSummary(const api::Trigger& trigger)
{
    try {
        return qs(triggerKind(trigger.definition.kind).describe(trigger.definition.source));
    } catch (const std::exception&) {
        // A newer engine may have kinds and settings that this window lacks.
        return qs(trigger.summary);
    }
}

QString scheduledText(const api::ScheduledTime& time)
{
    const QString text = qs(time.text);
    const QDate date = QDate::fromString(text.left(10), Qt::ISODate);
    return QStringLiteral("%1 %2 %3 %4")
        .arg(QLocale().dayName(date.dayOfWeek(), QLocale::ShortFormat), text.left(10), text.mid(11, 5),
             text.mid(19));
}

QString scheduledLines(const std::vector<api::ScheduledTime>& times)
{
    QStringList lines;
    for (const auto& time : times)
        lines << scheduledText(time);
    return lines.join('\n');
}

} // namespace trainyard
