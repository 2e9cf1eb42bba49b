#pragma once

#include "client/report_requests.h"
#include "protocol/workspace.h"

namespace trainyard {

// Draws the comparison into a PDF file, whole or not at all. It blocks, and switches to the light theme, so
// it is for a process without a window: writeReport() starts one with this `order`.
void drawReport(const Workspace& workspace, const ReportOrder& order);

} // namespace trainyard
