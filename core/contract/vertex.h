#pragma once

#include "contract/route.h"

// The routes behind `trainyard vertex`, `buckets` and `machines`.
namespace trainyard::api {

struct LaunchSettings {
    Required<std::string> token; // 64 hexadecimal digits, with which Google's clients act as the caller
    bool noContainers = false;
    // These two are for a script on the engine's machine.
    IfSet<Texts> environment;
    std::string folder;
};

struct OpenLaunch {
    LaunchSettings body;
};

struct Done {};

struct BucketEntry {
    std::string name;
    std::string url; // of the real bucket that it stands for; empty for a folder of the workspace
};

struct BucketTarget {
    std::string url; // s3://… or gs://…; empty to make it a folder of the workspace again
};

struct MapBucket {
    std::string bucket;
    BucketTarget body;
};

struct ListObjects {
    std::string bucket;
    std::string prefix;
};

struct BucketObject {
    std::string name;
    std::uint64_t size = 0;
    double modified = 0;
};

struct ObjectRef {
    std::string bucket;
    std::string name;
};

struct PutObject {
    std::string bucket;
    std::string name;
    std::string draft; // in place of the body: the name of a file in the workspace's scratch/gcs/
    Upload body;
};

// What a machine type or an accelerator type stands for. What is left out comes from Google's figures.
struct MachineAmounts {
    IfSet<int> cpus;
    IfSet<double> memory; // bytes
    IfSet<int> gpus;
    IfAny<std::string> target;
};

struct MachineType {
    std::string name; // one that ends in N stands for a family, and its amounts are multiplied by that number
    Inline<MachineAmounts> amounts;
    bool own = false; // the user has set it
};

struct SetMachineType {
    std::string name;
    MachineAmounts body;
};

struct MachineTypeRef {
    std::string name;
};

inline constexpr Route<OpenLaunch, Done> openLaunch{
    Method::Put, "/vertex/launch", Role::Viewer,
    "Lets a token stand for the caller on the routes under /cloud"};
inline constexpr Route<OpenLaunch, Done> closeLaunch{Method::Delete, "/vertex/launch", Role::Viewer,
                                                     "Withdraws such a token"};
inline constexpr Route<NoParams, std::vector<BucketEntry>> listBuckets{Method::Get, "/buckets", Role::Viewer,
                                                                       "Lists what gs:// names mean"};
inline constexpr Route<MapBucket, BucketEntry> mapBucket{Method::Put, "/buckets/:bucket", Role::Admin,
                                                         "Lets a name stand for a real bucket"};
inline constexpr Route<ListObjects, std::vector<BucketObject>> listObjects{
    Method::Get, "/buckets/:bucket/objects", Role::Viewer, "Lists a bucket's objects by name"};
inline constexpr Route<ObjectRef, FileAnswer> getObject{Method::Get, "/buckets/:bucket/object", Role::Viewer,
                                                        "An object's content"};
inline constexpr Route<PutObject, BucketObject> putObject{Method::Put, "/buckets/:bucket/object",
                                                          Role::Runner, "Stores an object"};
inline constexpr Route<ObjectRef, Done> deleteObject{Method::Delete, "/buckets/:bucket/object", Role::Runner,
                                                     "Deletes an object"};
// These three give the whole table.
inline constexpr Route<NoParams, std::vector<MachineType>> listMachineTypes{
    Method::Get, "/machine-types", Role::Viewer, "Lists what Vertex AI's machine types stand for"};
inline constexpr Route<SetMachineType, std::vector<MachineType>> setMachineType{
    Method::Put, "/machine-types/:name", Role::Admin, "Sets what a machine or accelerator type stands for"};
inline constexpr Route<MachineTypeRef, std::vector<MachineType>> resetMachineType{
    Method::Delete, "/machine-types/:name", Role::Admin, "Removes what the user has set for a type"};

} // namespace trainyard::api
