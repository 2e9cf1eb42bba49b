#pragma once

#include "contract/triggers.h"
#include "kit/controls.h"

// How triggers and their firings are shown.
namespace trainyard {

StateLook triggerLook(const api::Trigger& trigger);
StateLook firingLook(const api::Firing& firing);
QString kindIcon(const api::Trigger& trigger);
// What starts it, in the window's language.
QString triggerSummary(const api::Trigger& trigger);
// "Mon 2026-03-30 06:00 +02:00", in the schedule's own zone.
QString scheduledText(const api::ScheduledTime& time);
QString scheduledLines(const std::vector<api::ScheduledTime>& times);

} // namespace trainyard
