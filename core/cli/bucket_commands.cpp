#include "base/content/file_copy.h"
#include "base/content/listing.h"
#include "base/units.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "contract/vertex.h"

#include <QScopeGuard>

namespace trainyard {
namespace {

bool isAddress(const std::string& text)
{
    return text.starts_with("gs://");
}

api::ObjectRef objectNamed(const std::string& address)
{
    if (!isAddress(address))
        throw badInput(
            phrase("Write a place in a bucket as gs://BUCKET/PATH, not '%1'.", shortened(address)));
    const auto slash = address.find('/', 5);
    return {address.substr(5, slash - 5), slash == std::string::npos ? "" : address.substr(slash + 1)};
}

// The object of that name, or else all below it.
std::vector<api::BucketObject> objectsAt(EngineClient& client, const api::ObjectRef& place)
{
    auto objects = client.call(api::listObjects, {place.bucket, place.name});
    if (!objects.empty() && objects.front().name == place.name)
        return {objects.front()};
    const std::string folder = place.name.empty() ? "" : (fs::path(place.name) / "").native();
    std::erase_if(objects, [&](const api::BucketObject& object) { return !object.name.starts_with(folder); });
    if (objects.empty())
        throw Error(ErrorCode::NotFound, phrase("There is nothing at gs://%1/%2.", place.bucket, place.name));
    return objects;
}

Exit listBucketsCommand(const Invocation& call)
{
    if (call.arguments.has("ADDRESS")) {
        const api::ObjectRef place = objectNamed(call.arguments.text("ADDRESS"));
        const auto objects = call.client.call(api::listObjects, {place.bucket, place.name});
        return call.show(objects, [&] {
            std::vector<Strings> rows{{"OBJECT", "SIZE", "WRITTEN"}};
            for (const auto& object : objects)
                rows.push_back({phrase("gs://%1/%2", place.bucket, object.name),
                                bytesText(static_cast<double>(object.size)), timeText(object.modified)});
            return objects.empty() ? "There is nothing there." : alignedRows(rows);
        });
    }
    const auto buckets = call.client.call(api::listBuckets);
    return call.show(buckets, [&] {
        std::vector<Strings> rows{{"BUCKET", "IS"}};
        for (const auto& bucket : buckets)
            rows.push_back(
                {"gs://" + bucket.name, bucket.url.empty() ? "a folder of the workspace" : bucket.url});
        return buckets.empty()
                   ? "There is no bucket yet. Fill one with: trainyard buckets cp FILE gs://BUCKET/"
                   : alignedRows(rows);
    });
}

api::BucketObject putFile(EngineClient& client, const fs::path& file, const api::ObjectRef& object)
{
    if (client.isRemote())
        return client.call(api::putObject, {object.bucket, object.name, {}, {file}});
    // A new engine would empty the folder.
    client.port();
    const fs::path draft = client.workspace().cloudDrafts() / randomHex(32);
    fs::create_directories(draft.parent_path());
    const auto discard = qScopeGuard([&] { removeTree(draft); });
    copyContent(file, draft, 0644);
    return client.call(api::putObject, {object.bucket, object.name, draft.filename()});
}

std::vector<api::BucketObject> copyIn(EngineClient& client, const fs::path& source,
                                      const api::ObjectRef& place)
{
    if (!fs::exists(source))
        throw badInput(phrase("There is no file or folder %1.", source));
    const fs::path name = place.name;
    if (!fs::is_directory(source))
        return {
            putFile(client, source, {place.bucket, name.has_filename() ? name : name / source.filename()})};
    std::vector<api::BucketObject> objects;
    for (const auto& file : listTree(source, {}, client.workspace().root()).files)
        objects.push_back(putFile(client, source / file.path, {place.bucket, name / file.path}));
    return objects;
}

std::vector<api::BucketObject> copyOut(EngineClient& client, const api::ObjectRef& place,
                                       const fs::path& destination)
{
    auto objects = objectsAt(client, place);
    for (const auto& object : objects) {
        const fs::path inside =
            fs::path("/" + object.name).lexically_normal().lexically_relative("/" + place.name);
        if (contains(inside, fs::path("..")))
            throw badInput(phrase("The object '%1' would lie outside the folder.", object.name));
        const fs::path file = object.name != place.name ? destination / inside
                              : fs::is_directory(destination) || !destination.has_filename()
                                  ? destination / fs::path(object.name).filename()
                                  : destination;
        fs::create_directories(fs::absolute(file).parent_path());
        replaceFileWith(fs::absolute(file), [&](const ByteSink& sink) {
            client.stream(callOf(api::getObject, {place.bucket, object.name}), [&](std::string_view bytes) {
                sink(bytes);
                return true;
            });
        });
    }
    return objects;
}

Exit copyObjects(const Invocation& call)
{
    const std::string from = call.arguments.text("FROM");
    const std::string to = call.arguments.text("TO");
    if (isAddress(from) == isAddress(to))
        throw badInput("One of the two must be a gs:// address, and the other a path of this machine.");
    const auto objects = isAddress(to) ? copyIn(call.client, from, objectNamed(to))
                                       : copyOut(call.client, objectNamed(from), to);
    return call.show(objects, [&] {
        return phrase(objects.size() == 1 ? "Copied %1 file to %2." : "Copied %1 files to %2.",
                      objects.size(), to);
    });
}

Exit removeObjects(const Invocation& call)
{
    const api::ObjectRef place = objectNamed(call.arguments.text("ADDRESS"));
    const auto objects = objectsAt(call.client, place);
    if (objects.front().name != place.name && !call.arguments.has("--recursive"))
        throw badInput(
            phrase("%1 objects lie below that. Give --recursive to remove them all.", objects.size()));
    for (const auto& object : objects)
        call.client.call(api::deleteObject, {place.bucket, object.name});
    return call.show(objects, [&] {
        return phrase(objects.size() == 1 ? "Removed %1 object." : "Removed %1 objects.", objects.size());
    });
}

Exit mapBucketCommand(const Invocation& call)
{
    std::string name = replaced(call.arguments.text("BUCKET"), "gs://", "");
    if (name.ends_with('/'))
        name.pop_back();
    const api::BucketEntry bucket = call.client.call(api::mapBucket, {name, {call.arguments.text("URL")}});
    return call.show(bucket, [&] {
        return phrase("gs://%1 is now %2.", name,
                      bucket.url.empty() ? "a folder of the workspace" : "the real " + bucket.url);
    });
}

} // namespace

void addBucketCommands(const Grammar& root)
{
    const Grammar buckets = root.group("buckets", "What gs:// means under `trainyard vertex`");
    buckets.command("list", "List the buckets, or the objects with a prefix", listBucketsCommand)
        .takes("ADDRESS", "gs://BUCKET/PREFIX", Grammar::Need::Optional);
    buckets.command("cp", "Copy a file, or a folder's content, in or out", copyObjects)
        .takes("FROM", "A path, or a gs:// address")
        .takes("TO", "The other of the two");
    buckets.command("rm", "Remove an object", removeObjects)
        .takes("ADDRESS", "gs://BUCKET/NAME")
        .flag("-r,--recursive", "Remove all below that name");
    buckets.command("map", "Let a name stand for a real bucket", mapBucketCommand)
        .takes("BUCKET", "The name that scripts use")
        .takes("URL", "s3://BUCKET/PATH or gs://BUCKET/PATH");
    buckets.command("unmap", "Make a name a folder of the workspace again", mapBucketCommand)
        .takes("BUCKET", "The name that scripts use");
}

} // namespace trainyard
