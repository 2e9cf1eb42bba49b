#pragma once

#include "client/engine_client.h"
#include "contract/boards.h"
#include "contract/projects.h"

namespace trainyard {

// The input of `trainyard-workbench --board`, which is passed as JSON.
struct BoardOrder {
    std::string board;
    Strings runs;
    std::string file;
};

// Writes the board as HTML or PDF, by the file's extension. It blocks while trainyard-workbench draws it.
void writeBoard(const Workspace& workspace, BoardOrder order);

// Reads a layout from YAML or JSON. Throws on a key that a layout does not have.
api::BoardLayout readBoardLayout(const fs::path& file);

// Throws if there is no such project.
api::ProjectSummary projectNamed(EngineClient& client, const std::string& name);
// Like api::listRuns, without an offset.
std::vector<api::Run> runsOfProject(EngineClient& client, const std::string& project,
                                    const api::ListRuns& query);

} // namespace trainyard
