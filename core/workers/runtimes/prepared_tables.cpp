#include "workers/runtimes/prepared_tables.h"

#include <algorithm>

namespace trainyard {
namespace {

bool isPreparedFor(const ModelManifest& trained, const JobInput& table)
{
    const RowBatch header = readHeader(table);
    const Derivations own = readDerivations(table);
    bool isRecorded = true;
    bool hasNewColumn = false;
    for (const auto& feature : trained.features) {
        const Derivation* wanted = trained.derivations.find(feature.name);
        if (!wanted)
            continue;
        const std::string found = own.sqlOf(feature.name);
        if (!header.findColumn(feature.name) || (!found.empty() && found != wanted->sql))
            return false;
        isRecorded = isRecorded && !found.empty();
        hasNewColumn = hasNewColumn || !wanted->replaces;
    }
    // A file or a user's script drops the record, but raw rows would not have the new columns.
    return isRecorded || hasNewColumn;
}

} // namespace

fs::path modelForTable(const fs::path& model, const JobInput& table)
{
    const auto files = findModelFiles(model);
    if (!files || files->kind != ModelKind::Prepared)
        return model;
    if (const auto trained = findModelFiles(files->path / kTrainedModelFolder);
        trained && trained->isBuiltIn() && isPreparedFor(ModelManifest::read(trained->path), table))
        return trained->path;
    const Derivations own = readDerivations(table);
    for (const auto& feature : ModelManifest::read(files->path).features) {
        if (own.isReplaced(feature.name))
            throw badInput(
                phrase("The model derives its columns from the raw '%1', which %2 has replaced. Give the "
                       "derived column a name of its own.",
                       feature.name, table.label));
    }
    return model;
}

void requireSameColumns(const ModelManifest& manifest, const JobInput& table)
{
    const Derivations own = readDerivations(table);
    for (const auto& feature : manifest.features) {
        if (own.isReplaced(feature.name) &&
            own.sqlOf(feature.name) != manifest.derivations.sqlOf(feature.name))
            throw badInput(
                phrase("table.derive has replaced '%1', which the model takes as it was. Give the derived "
                       "column a name of its own.",
                       feature.name));
    }
}

void requireSameTarget(const ModelManifest& manifest, const JobInput& table)
{
    const Derivation* learned = manifest.derivations.find(manifest.target.name);
    // Classes are looked up by name, so other ones do not go unnoticed.
    if (learned && learned->replaces && manifest.target.isRegression() &&
        readDerivations(table).sqlOf(manifest.target.name) != learned->sql)
        throw badInput(
            phrase("The model predicts %1, and '%2' of %3 was not derived in that way. Pass the table "
                   "through the same table.derive, or give the derived target a name of its own.",
                   learned->sql, manifest.target.name, table.label));
}

} // namespace trainyard
