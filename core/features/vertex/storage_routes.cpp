#include "features/vertex/uploads.h"

#include <fcntl.h>

// Cloud Storage's JSON API.
namespace trainyard::vertex {
namespace {

Json bucketView(const std::string& name)
{
    return {{"kind", "storage#bucket"},   {"id", name},           {"name", name},
            {"projectNumber", "1"},       {"location", "US"},     {"locationType", "multi-region"},
            {"storageClass", "STANDARD"}, {"metageneration", "1"}};
}

Json provideBucket(const Call& call, const std::string& name)
{
    const Objects objects(call.service.storage, name);
    if (call.request.caller.role >= Role::Runner)
        objects.makeFolder({});
    return bucketView(name);
}

Json bucketList(const Call& call)
{
    Json items = Json::array();
    for (const auto& name : bucketNames(call.service.storage.workspace)) {
        if (name.starts_with(call.request.text("prefix")))
            items.push_back(bucketView(name));
    }
    return {{"kind", "storage#buckets"}, {"items", items}};
}

Response noContent()
{
    Response response("application/json", std::string());
    response.status = 204;
    return response;
}

Response removeBucket(const Call& call)
{
    const Objects objects(call.service.storage, call.part());
    if (objects.isMapped())
        throw Unsupported("It stands for a real bucket. Use `trainyard buckets unmap`.");
    if (!objects.list({}).empty())
        throw Error(ErrorCode::Conflict, "The bucket is not empty.");
    removeTree(call.service.storage.workspace.cloudBuckets() / call.part());
    return noContent();
}

// A page ends after a name, which is the next one's token.
Json objectList(const Call& call)
{
    const Request& request = call.request;
    if (!request.text("matchGlob").empty())
        throw Unsupported("List with a prefix, and match the names yourself.");
    const std::string prefix = request.text("prefix");
    const std::string delimiter = request.text("delimiter");
    const std::string end = request.text("endOffset");
    const auto limit = static_cast<std::size_t>(parseInteger(request.text("maxResults")).value_or(10'000));
    Json page = {{"kind", "storage#objects"}, {"items", Json::array()}};
    std::size_t count = 0;
    std::string last = request.text("pageToken");
    for (const auto& object : Objects(call.service.storage, call.part()).list(prefix)) {
        const auto cut = delimiter.empty() ? std::string::npos : object.name.find(delimiter, prefix.size());
        const std::string entry =
            cut == std::string::npos ? object.name : object.name.substr(0, cut + delimiter.size());
        if (entry <= last || object.name < request.text("startOffset") ||
            (!end.empty() && object.name >= end))
            continue;
        if (count++ == limit) {
            page["nextPageToken"] = last;
            break;
        }
        if (cut == std::string::npos)
            page["items"].push_back(objectView(call.part(), object));
        else
            page["prefixes"].push_back(entry);
        last = entry;
    }
    return page;
}

Response readObject(const Call& call)
{
    const Objects objects(call.service.storage, call.part());
    const Object object = objects.get(call.part(1));
    if (auto refusal = unmetCondition(call.request, object))
        return *refusal;
    const Json view = objectView(call.part(), object);
    if (call.request.text("alt") != "media")
        return view;
    Response response(textAt(view, "contentType"), std::string());
    response.download = std::make_shared<FileDescriptor>(objects.open(object.name));
    response.headers["X-Goog-Generation"] = textAt(view, "generation");
    if (view.contains("crc32c"))
        response.headers["X-Goog-Hash"] = "crc32c=" + textAt(view, "crc32c");
    return response;
}

Response describeObject(const Call& call)
{
    const Objects objects(call.service.storage, call.part());
    Json facts = objectFacts(objects.get(call.part(1)).facts);
    const Json changes = call.request.json();
    if (changes.contains("acl"))
        throw Unsupported("Access is decided by Trainyard's roles.");
    facts.merge_patch(objectFacts(changes));
    objects.describe(call.part(1), facts);
    return objectView(call.part(), objects.get(call.part(1)));
}

Response removeObject(const Call& call)
{
    const Objects objects(call.service.storage, call.part());
    if (auto refusal = unmetCondition(call.request, objects.get(call.part(1))))
        return *refusal;
    objects.remove(call.part(1));
    return noContent();
}

// Stores the sources' content, one after another.
Response joinObjects(const Call& call, const Strings& sources, const Address& target, const Json& facts)
{
    Storage& storage = call.service.storage;
    const Objects from(storage, call.part());
    const Objects to(storage, target.bucket);
    if (auto refusal = unmetCondition(call.request, to.find(target.name)))
        return *refusal;
    const TemporaryPath draft(storage.workspace.scratch());
    const auto file = openFile(draft.path(), O_WRONLY | O_CREAT);
    for (const auto& source : sources) {
        const FileDescriptor content = from.open(source);
        streamFile(phrase("/proc/self/fd/%1", content.get()),
                   [&](std::string_view bytes) { writeAll(file, bytes, draft.path()); });
    }
    const Json view = objectView(target.bucket, to.put(target.name, draft.path(), facts));
    if (call.part(2) != "rewriteTo")
        return view;
    return Json{{"done", true},
                {"totalBytesRewritten", view.at("size")},
                {"objectSize", view.at("size")},
                {"resource", view}};
}

Response copyObject(const Call& call)
{
    Json facts = objectFacts(Objects(call.service.storage, call.part()).get(call.part(1)).facts);
    facts.update(objectFacts(call.request.json()));
    return joinObjects(call, {call.part(1)}, {call.part(3), call.part(4)}, facts);
}

Response composeObject(const Call& call)
{
    const Json body = call.request.json();
    Strings sources;
    for (const auto& source : body.at("sourceObjects"))
        sources.push_back(source.at("name"));
    Json facts = objectFacts(member(body, "destination"));
    facts.erase("crc32c");
    return joinObjects(call, sources, {call.part(), call.part(1)}, facts);
}

} // namespace

Routes storageRoutes(Service& service)
{
    const std::string bucket = "storage/v1/b/([^/]+)";
    const std::string object = bucket + "/o/(.+)";
    const auto reading = [&](const std::string& pattern, const CallHandler& handler) {
        return cloudRoute(service, "GET", pattern, Role::Viewer, handler);
    };
    const auto writing = [&](const char* method, const std::string& pattern, const CallHandler& handler) {
        return routine(cloudRoute(service, method, pattern, Role::Runner, handler));
    };
    return {
        reading("storage/v1/b/?", bucketList),
        reading(bucket + "/?", [](const Call& call) { return provideBucket(call, call.part()); }),
        reading(bucket + "/o/?", objectList),
        reading("(?:download/)?" + object, readObject),
        writing("POST", "storage/v1/b/?",
                [](const Call& call) { return provideBucket(call, call.request.json().at("name")); }),
        writing("DELETE", bucket + "/?", removeBucket),
        writing("POST", "upload/" + bucket + "/o", upload),
        writing("PUT", "upload/" + bucket + "/o", upload),
        writing("DELETE", "upload/" + bucket + "/o", upload),
        writing("POST", object + "/(copyTo|rewriteTo)/b/([^/]+)/o/(.+)", copyObject),
        writing("POST", object + "/compose", composeObject),
        writing("PATCH", object, describeObject),
        writing("DELETE", object, removeObject),
    };
}

} // namespace trainyard::vertex
