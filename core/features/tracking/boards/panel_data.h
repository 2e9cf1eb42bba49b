#pragma once

#include "contract/boards.h"
#include "store/storage.h"

namespace trainyard {

// Throws if the panel could not be drawn for any run.
void checkPanel(const api::BoardPanel& panel);
// A run that has been deleted has no values.
api::PanelData panelData(Reader& reader, const api::PanelRequest& request);

} // namespace trainyard
