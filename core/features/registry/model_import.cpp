#include "features/registry/archive_file.h"
#include "features/registry/lineage.h"
#include "features/registry/model_archive.h"
#include "features/registry/registration.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "store/durability.h"

#include <algorithm>

namespace trainyard {
namespace {

// The archive's one folder, or its root if someone has packed that folder's content again.
fs::path topFolder(const fs::path& unpacked)
{
    std::vector<fs::path> found;
    for (const auto& child : fs::directory_iterator(unpacked)) {
        if (child.is_directory() && fs::is_regular_file(child.path() / kArchiveManifest))
            found.push_back(child.path());
    }
    if (fs::is_regular_file(unpacked / kArchiveManifest))
        return unpacked;
    if (found.size() != 1)
        throw badInput(
            Tr::tr("The archive is not one exported version: it should hold one %1.", kArchiveManifest));
    return found.front();
}

Json archivedJson(const fs::path& file)
{
    constexpr std::uint64_t kLargest = std::uint64_t{256} << 20U;
    if (fs::file_size(file) > kLargest)
        throw Error(ErrorCode::TooLarge,
                    Tr::tr("%1 may have %2 MB at most.", file.filename(), kLargest >> 20U));
    return parseJson(readFile(file), file.filename().native());
}

// Moves the files that the manifest lists to `checked`, so that stray ones stay behind.
void checkPart(const Storage& storage, const fs::path& top, const std::string& part, const Json& listed,
               const fs::path& checked)
{
    const FileHasher hasher(storage.workspace.digestMemo());
    const FileTree tree = FileTree::fromJson(listed);
    if (tree.folder)
        fs::create_directory(checked);
    for (const auto& folder : tree.emptyFolders)
        fs::create_directories(checked / folder);
    for (const auto& entry : tree.entries) {
        const fs::path name = pathOf(part, entry);
        if (!fs::is_regular_file(top / name))
            throw badInput(Tr::tr("The archive lacks %1.", name));
        if (hasher.digest(top / name) != entry.digest)
            throw badInput(Tr::tr("%1 has been changed or damaged since the export.", name));
        const fs::path place = pathOf(checked, entry);
        fs::create_directories(place.parent_path());
        fs::rename(top / name, place);
        fs::permissions(place, static_cast<fs::perms>(entry.executable ? 0755 : 0644));
    }
    if (tree.digest() != plainText(listed.at("digest")))
        throw badInput(Tr::tr("The list of the files in %1 has been changed since the export.", part));
}

Registration storeParts(const Storage& storage, const fs::path& top, const Json& manifest,
                        const fs::path& work)
{
    std::map<std::string, Json> parts{{"model", manifest.at("model")}};
    Strings evaluations;
    for (const auto& listed : manifest.at("evaluations"))
        parts[evaluations.emplace_back(phrase("evaluations/%1", evaluations.size() + 1))] = listed;
    api::VersionOrigin origin{
        .kind = api::OriginKind::Import,
        .from = phrase("%1@%2", plainText(manifest.at("name")), plainText(manifest.at("version")))};
    for (const auto& [part, digest] :
         {std::pair("pipeline", &origin.pipeline), {"samples", &origin.samples}}) {
        if (manifest.contains(part))
            *digest = plainText((parts[part] = manifest.at(part)).at("digest"));
    }
    const auto placeOf = [&](const std::string& part) { return work / replaced(part, "/", "-"); };
    for (const auto& [part, listed] : parts)
        checkPart(storage, top, part, listed, placeOf(part));

    Registration registration{
        {.name = manifest.at("name"),
         .digest = manifest.at("model").at("digest"),
         .metrics = checkedMetrics(member(manifest, "metrics")),
         .description = manifest.value("description", ""),
         .labels = manifest.value("labels", Json::object()),
         .origin = origin,
         .threshold = api::decode<std::optional<api::DecisionThreshold>>(member(manifest, "threshold"))},
        // Only a promoter may import.
        {.mayPromote = true}};
    if (const fs::path file = placeOf("pipeline") / kLineageFile; fs::is_regular_file(file)) {
        registration.lineage = archivedJson(file);
        if (!registration.lineage.is_array() || !std::ranges::all_of(registration.lineage, &Json::is_object))
            throw badInput(Tr::tr("%1 is not a list of steps.", kLineageFile));
    }
    for (const auto& part : parts)
        storage.artifacts.keep(placeOf(part.first));
    for (const auto& part : evaluations) {
        registration.evaluations.push_back(
            storedEvaluation(storage.artifacts, parts[part].at("digest"),
                             manifest.at("model").value("whole_digest", registration.candidate.digest)));
        registration.evaluations.back().created = parts[part].value("created", 0.0);
    }
    return registration;
}

} // namespace

ModelVersion importVersion(Storage& storage, EventHub& events, const fs::path& archive,
                           const std::string& name)
{
    const TemporaryPath work(storage.workspace.scratch());
    fs::create_directory(work.path());
    unpackArchive(archive, work.path() / "unpacked");
    const fs::path top = topFolder(work.path() / "unpacked");
    const Json manifest = archivedJson(top / kArchiveManifest);
    const Json& format = member(manifest, "format");
    if (format != kFirstArchiveFormat && format != kModelArchiveFormat)
        throw badInput(
            format.is_number_integer() && format > kModelArchiveFormat
                ? Tr::tr("The archive was written by a newer Trainyard (format %1).", plainText(format))
                : Tr::tr("The archive's %1 is not that of an exported version.", kArchiveManifest));
    Registration registration;
    try {
        registration = storeParts(storage, top, manifest, work.path());
    } catch (const Json::exception& error) {
        throw badInput(Tr::tr("The archive's %1 is malformed: %2", kArchiveManifest, error.what()));
    }
    if (!name.empty())
        registration.candidate.name = name;
    syncNotedFiles();
    return callOnMainThread([&] { return registerVersion(storage, events, registration); });
}

} // namespace trainyard
