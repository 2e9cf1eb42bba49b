#pragma once

#include "base/text.h"
#include "client/http_client.h"
#include "protocol/workspace.h"

namespace trainyard {

// Stores a file of labelled rows, read as that version reads files. The answer's `table` is for `on`.
ApiCall tableUpload(const fs::path& file, const std::string& version);

// Writes the comparison of the versions as a PDF file. `options` are those of GET /comparisons. It blocks
// while trainyard-workbench draws it without a display, which also keeps the drawing off the window's thread.
void writeReport(const Workspace& workspace, const Strings& versions, const QueryValues& options,
                 const fs::path& file);

} // namespace trainyard
