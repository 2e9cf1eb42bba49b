#pragma once

#include "store/upkeep/needs.h"

#include <optional>

namespace trainyard {

// backup.json, which makes a folder a backup. The first release wrote only `workspace`.
struct BackupMarker {
    static constexpr auto kFile = "backup.json";

    std::string workspace;
    Names liveRuns;         // runs whose files were still changing
    Names damaged;          // artifacts that were copied although they were damaged
    Strings omittedSecrets; // by name

    // Returns nothing if the folder is not a backup.
    static std::optional<BackupMarker> read(const fs::path& folder);
    void write(const fs::path& folder) const;
};

} // namespace trainyard
