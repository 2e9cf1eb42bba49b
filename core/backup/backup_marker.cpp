#include "backup/backup_marker.h"

namespace trainyard {
namespace {

constexpr int kBackupFormat = 1;

} // namespace

std::optional<BackupMarker> BackupMarker::read(const fs::path& folder)
{
    if (!fs::is_regular_file(folder / kFile))
        return std::nullopt;
    const Json marker = parseJson(readFile(folder / kFile), (folder / kFile).native());
    if (member(marker, "format") != kBackupFormat)
        throw badInput(phrase("The backup in %1 was made by a newer Trainyard.", folder));
    return BackupMarker{marker.value("workspace", ""), marker.value("live_runs", Names()),
                        marker.value("damaged", Names()), marker.value("omitted_secrets", Strings())};
}

void BackupMarker::write(const fs::path& folder) const
{
    replaceFile(folder / kFile,
                jsonText({{"format", kBackupFormat},
                          {"workspace", workspace},
                          {"live_runs", liveRuns},
                          {"damaged", damaged},
                          {"omitted_secrets", omittedSecrets}}),
                0600);
}

} // namespace trainyard
