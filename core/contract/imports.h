#pragma once

#include "contract/route.h"

namespace trainyard::api {

// A folder of TensorBoard event files. It is the same run as before while it has the same first file.
struct EventFolder {
    Required<std::string> folder;
    Required<std::string> group; // takes the place of the pipeline's name
    Required<std::string> name;
    Required<Strings> files;
    std::string project;
};

struct OpenImport {
    EventFolder body;
};

struct OpenedImport {
    std::string id; // of the run
    bool new_ = false;
    std::map<std::string, std::uint64_t> storedBytes; // how much of each file has been imported
};

struct ImportEvents {
    std::string run;
    std::string file;
    Upload body;
};

struct ImportedEvents {
    std::int64_t points = 0;    // new ones
    std::int64_t abandoned = 0; // in the whole run
    Strings faults;             // the first five
};

// A run of W&B's is known by the name of its first folder. It has a further one for each time that it was
// resumed.
struct FindWandbImport {
    std::string first;
};

struct WandbImport {
    std::string id; // of the run; empty if it has not been imported
    std::string name;
    std::map<std::string, std::uint64_t> storedBytes; // by folder
};

struct ImportWandbFile {
    std::string first;
    std::string folder;
    Required<std::string> file; // its name, run-ID.wandb
    std::string media;          // the digest of the folder files/media, which has been uploaded
    Upload body;
};

struct ImportedWandbFile {
    std::int64_t points = 0; // new ones
    Strings faults;
};

inline constexpr Route<FindWandbImport, WandbImport> findWandbImport{
    Method::Get, "/wandb-imports/:first", Role::Viewer, "How much of a W&B run has been imported"};
inline constexpr Route<ImportWandbFile, ImportedWandbFile> importWandbFile{
    Method::Put, "/wandb-imports/:first/:folder", Role::Runner, "Imports what is new in a W&B run's file"};
inline constexpr Route<OpenImport, OpenedImport> openImport{
    Method::Post, "/imports", Role::Runner, "Finds or creates the run of a TensorBoard folder"};
inline constexpr Route<ImportEvents, ImportedEvents> importEvents{
    Method::Put, "/imports/:run/:file", Role::Runner, "Imports what is new in an event file"};

} // namespace trainyard::api
