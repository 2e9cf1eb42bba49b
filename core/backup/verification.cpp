#include "backup/verification.h"

#include "backup/backup_marker.h"
#include "backup/content_cache.h"
#include "store/artifact_checks.h"
#include "store/upkeep/needs.h"
#include "store/upkeep/power_cut.h"
#include "store/upkeep/stored_files.h"
#include "store/upkeep/upkeep_lock.h"
#include "store/workspace_database.h"

#include <unistd.h>

namespace trainyard {
namespace {

// What must be there, as far as the database can still tell.
Promised checkDatabase(const Workspace& folder, VerifyScope scope, std::vector<Damage>& damage)
{
    const std::string name = folder.database().filename();
    Promised promised;
    try {
        requireDatabaseFile(folder);
        Database database(folder.database(), Database::Mode::Read);
        database.holdSnapshot();
        for (const auto& fault : faultsOf(database))
            damage.push_back({name, phrase("The database is damaged: %1.", fault)});
        promised =
            scope == VerifyScope::Registry ? registeredArtifacts(database) : promisedArtifacts(database);
        // The next engine will fail these steps, which no client has seen succeed.
        if (const auto since = unsyncedSince(folder)) {
            for (const auto& output : outputsOfRunsSince(database, *since))
                promised.erase(output.digest);
            promised.merge(registeredArtifacts(database));
        }
    } catch (const Error& error) {
        damage.push_back({name, error.what()});
    }
    return promised;
}

} // namespace

Damage damagedArtifact(const std::string& digest, const std::string& what, bool missing)
{
    return {
        phrase("artifacts/%1/%2", digest.substr(0, 2), digest),
        phrase("%1: %2.", missing ? "Missing" : "Damaged", what.empty() ? "a stored input or output" : what)};
}

Verification verify(const Workspace& folder, VerifyScope scope)
{
    const std::optional<BackupMarker> marker = BackupMarker::read(folder.root());
    if (!marker && !fs::exists(folder.database()) && !fs::exists(folder.artifacts()))
        throw badInput(phrase("There is no workspace or backup in %1.", folder.root()));
    folder.requireNoEngineElsewhere();
    // A backup may be on a read-only disk.
    const FileDescriptor lock = scope == VerifyScope::Everything && ::access(folder.root().c_str(), W_OK) == 0
                                    ? lockForUpkeep(folder, LOCK_SH)
                                    : FileDescriptor();
    Verification found;
    Promised all = checkDatabase(folder, scope, found.damage);
    if (scope == VerifyScope::Everything) {
        for (const auto& artifact : artifactsIn(folder))
            all.emplace(artifact.filename(), "");
    }

    const std::optional<double> unsynced = unsyncedSince(folder);
    const ArtifactChecks checks(folder.digestMemo());
    ContentCache content;
    for (const auto& [digest, what] : all) {
        const fs::path artifact = artifactIn(folder, digest);
        if (what.empty() && unsynced && wasStoredSince(artifact, *unsynced))
            continue;
        ++found.artifacts;
        if (scope == VerifyScope::Registry ? checks.passes(artifact, ArtifactChecks::Depth::Stat)
                                           : content.matches(artifact, digest))
            continue;
        found.damage.push_back(damagedArtifact(digest, what, !fs::exists(artifact)));
        // So that the next run that needs it makes it again.
        checks.forget(artifact);
    }
    return found;
}

} // namespace trainyard
