#pragma once

#include "kit/controls.h"

// How triggers and their firings, as the API gives them, are shown.
namespace trainyard {

StateLook triggerLook(const Json& trigger);
StateLook firingLook(const Json& firing);
QString kindIcon(const Json& trigger);
// What starts it, in the window's language.
QString triggerSummary(const Json& trigger);
// "Mon 2026-03-30 06:00 +02:00", in the schedule's own zone.
QString scheduledText(const Json& time);
QString scheduledLines(const Json& times);

} // namespace trainyard
