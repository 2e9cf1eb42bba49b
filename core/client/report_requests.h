#pragma once

#include "base/files.h"
#include "contract/comparisons.h"
#include "contract/evaluations.h"
#include "protocol/workspace.h"

namespace trainyard {

// The input of `trainyard-workbench --report`, which is passed as JSON.
struct ReportOrder {
    api::CompareVersions comparison;
    std::string file;
};

// Builds the request that stores a file of labelled rows, parsed the way `version` parses files. Pass the
// answer's `table` as a comparison's `on`.
api::StoreLabelledTable tableUpload(const fs::path& file, const std::string& version);

// The file's absolute path. Throws if it is a folder, or its folder does not exist.
fs::path drawableFile(const fs::path& file);
// Runs trainyard-workbench with that option, and throws the cause if it fails.
void drawWithoutDisplay(const Workspace& workspace, const std::string& option, const Json& order);

// Writes the comparison as a PDF file. It blocks while trainyard-workbench draws it without a display, which
// also keeps the drawing off the window's thread.
void writeReport(const Workspace& workspace, const api::CompareVersions& comparison, const fs::path& file);

} // namespace trainyard
