#pragma once

#include "base/files.h"
#include "contract/comparisons.h"
#include "contract/evaluations.h"
#include "protocol/workspace.h"

namespace trainyard {

// What `trainyard-workbench --report` is given, as JSON.
struct ReportOrder {
    api::CompareVersions comparison;
    std::string file;
};

// The request that stores a file of labelled rows, read as that version reads files. The answer's `table` is
// for a comparison's `on`.
api::StoreLabelledTable tableUpload(const fs::path& file, const std::string& version);

// Writes the comparison as a PDF file. It blocks while trainyard-workbench draws it without a display, which
// also keeps the drawing off the window's thread.
void writeReport(const Workspace& workspace, const api::CompareVersions& comparison, const fs::path& file);

} // namespace trainyard
