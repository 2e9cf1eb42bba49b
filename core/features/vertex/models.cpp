#include "features/vertex/models.h"

#include "features/vertex/objects.h"
#include "features/vertex/serving.h"
#include "store/durability.h"

namespace trainyard::vertex {
namespace {

constexpr auto kFactsFile = "VERTEX";

// Google's images load one file by its name. Beside another model's file, our runtimes would refuse to guess.
void setOthersAside(const fs::path& folder)
{
    const Strings names = {"model.joblib", "model.pkl", "model.bst"};
    const auto loaded =
        std::ranges::find_if(names, [&](const std::string& name) { return fs::exists(folder / name); });
    if (loaded == names.end())
        throw badInput(
            "For a prebuilt image, the model's folder needs a model.joblib, a model.pkl or a model.bst.");
    for (const auto& file : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
        if (file.filename() != *loaded &&
            contains(Strings{".joblib", ".pkl", ".pickle", ".sav", ".bst", ".ubj", ".onnx"},
                     file.extension().native())) {
            fs::create_directories(folder / "others");
            fs::rename(file, folder / "others" / file.filename());
        }
    }
}

void gatherFiles(Storage& storage, const std::string& uri, const fs::path& folder, bool fromStep)
{
    fs::create_directory(folder);
    if (fromStep && uri.starts_with('/') && !uri.starts_with("/gcs/")) {
        fs::copy(uri, folder, fs::copy_options::recursive);
    } else if (!uri.empty()) {
        const Address address = Address::of(uri);
        Objects(storage, address.bucket).copyOut(address.name, folder);
    }
}

} // namespace

Json uploadFacts(const fs::path& folder)
{
    const Json facts = fs::is_regular_file(folder / kFactsFile)
                           ? Json::parse(readFile(folder / kFactsFile), nullptr, false)
                           : Json();
    return member(facts, "version") == 1 ? facts : Json();
}

std::string modelNameFor(Registry& registry, const Json& upload)
{
    if (const std::string parent = split(lastPart(textAt(upload, "parentModel")), '@').front();
        !parent.empty())
        return registry.model(parent).name;
    const auto exists = [&](const std::string& name) { return registry.find(name + "@latest").has_value(); };
    const std::string id = textAt(upload, "modelId");
    if (!id.empty() && exists(id))
        throw Error(ErrorCode::Conflict,
                    phrase("The model '%1' exists already. Give it as parent_model to add a version.", id));
    return id.empty() ? idFrom(textAt(upload, "model.displayName"), exists) : id;
}

ModelVersion uploadModel(Service& service, const Json& upload, Registration registration, bool fromStep)
{
    Storage& storage = service.storage;
    const Json& model = member(upload, "model");
    const TemporaryPath folder(storage.workspace.scratch());
    gatherFiles(storage, textAt(model, "artifactUri"), folder.path(), fromStep);
    Json facts = picked(model, {"artifactUri", "containerSpec"});
    if (isPrebuilt(facts))
        setOthersAside(folder.path());
    // Each upload is a new version, also of the same files.
    facts.update({{"version", 1}, {"upload", newNumericId()}});
    removeTree(folder.path() / kFactsFile);
    writeFile(folder.path() / kFactsFile, jsonText(facts, 2));

    ModelVersion& candidate = registration.candidate;
    candidate.digest = storage.artifacts.keep(folder.path()).digest();
    candidate.aliases = model.value("versionAliases", Strings());
    candidate.description = textAt(model, "versionDescription");
    candidate.labels = model.value("labels", Json::object());
    if (candidate.step == 0)
        candidate.origin = {.kind = api::OriginKind::Folder, .from = textAt(model, "artifactUri")};
    syncNotedFiles();
    return callOnMainThread([&] {
        ModelVersion version;
        storage.database.transaction([&] {
            candidate.name = modelNameFor(storage.registry, upload);
            version = registerVersion(storage, service.events, registration);
            if (!textAt(upload, "parentModel").empty())
                return;
            storage.registry.describeModel(version.name, {.description = textAt(model, "description")});
            CloudStore(storage.database)
                .save({"models", version.name, picked(model, {"displayName"}), {}, version.created});
        });
        return version;
    });
}

ModelVersion versionNamed(Storage& storage, const std::string& name)
{
    return callOnMainThread([&] { return storage.registry.resolve(lastPart(name)); });
}

} // namespace trainyard::vertex
