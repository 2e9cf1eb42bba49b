#pragma once

#include "editor/inspector.h"

namespace trainyard {

// The top of the inspector for a step that runs the user's own code: a Python step's script, or a command's
// flags and the files that it wrote.
QWidget* makeOwnCodeForm(PipelineDocument& document, RunSession& session, const Step& step,
                         Inspector& inspector);

} // namespace trainyard
