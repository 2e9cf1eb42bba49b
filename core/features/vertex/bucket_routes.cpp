#include "contract/vertex.h"
#include "features/vertex/objects.h"

// The routes behind `trainyard buckets`.
namespace trainyard::vertex {
namespace {

api::BucketObject objectEntry(const Object& object)
{
    return {object.name, object.size, object.modified()};
}

std::vector<api::BucketEntry> listBuckets(Storage& storage, const api::NoParams& /*asked*/)
{
    std::vector<api::BucketEntry> buckets;
    for (const auto& name : bucketNames(storage.workspace))
        buckets.push_back(
            {name,
             textAt(Resources(storage.database).find(kMappedBuckets, name).value_or(CloudResource()).body,
                    "url")});
    return buckets;
}

api::BucketEntry mapBucket(Storage& storage, const api::MapBucket& asked)
{
    const Objects objects(storage, asked.bucket);
    const Resources resources(storage.database);
    const fs::path place = storage.workspace.cloudBuckets() / asked.bucket;
    if (asked.body.url.empty()) {
        resources.remove({kMappedBuckets, asked.bucket});
        if (objects.isMapped())
            removeTree(place);
        return {asked.bucket};
    }
    const Bucket real(asked.body.url, {});
    if (asked.bucket == kArtifactsBucket || (!objects.isMapped() && !objects.list({}).empty()))
        throw Error(ErrorCode::Conflict,
                    phrase("gs://%1 has objects in the workspace. Copy them out and remove them first.",
                           asked.bucket));
    removeTree(place);
    fs::create_directories(place.parent_path());
    // In place of a folder, so that nothing written through /gcs can seem to have reached the bucket.
    writeFile(place, "This name stands for a real bucket, which is not mounted.\n", 0444);
    resources.save({kMappedBuckets, asked.bucket, {{"url", real.url()}}});
    return {asked.bucket, real.url()};
}

std::vector<api::BucketObject> listObjects(Storage& storage, const api::ListObjects& asked)
{
    std::vector<api::BucketObject> objects;
    std::ranges::transform(Objects(storage, asked.bucket).list(asked.prefix), std::back_inserter(objects),
                           objectEntry);
    return objects;
}

Response getObject(Storage& storage, const api::ObjectRef& asked)
{
    Response response(api::FileAnswer::kMediaType, std::string());
    response.download = std::make_shared<FileDescriptor>(Objects(storage, asked.bucket).open(asked.name));
    return response;
}

api::BucketObject putObject(Storage& storage, const api::PutObject& asked, const Request& request)
{
    const Objects objects(storage, asked.bucket);
    const auto body = request.saveBody(storage.workspace.scratch());
    return objectEntry(objects.put(
        asked.name, asked.draft.empty() ? body->path() : draftPath(storage.workspace, asked.draft)));
}

api::Done deleteObject(Storage& storage, const api::ObjectRef& asked)
{
    Objects(storage, asked.bucket).remove(asked.name);
    return {};
}

} // namespace

Routes bucketRoutes(Service& service)
{
    Storage& storage = service.storage;
    return {
        serve(api::listBuckets, listBuckets, storage),
        serve(api::mapBucket, mapBucket, storage),
        serve(api::listObjects, listObjects, storage),
        serve(api::getObject, getObject, storage),
        routine(serve(api::putObject, putObject, storage)),
        routine(serve(api::deleteObject, deleteObject, storage)),
    };
}

} // namespace trainyard::vertex
