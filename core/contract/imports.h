#pragma once

#include "contract/route.h"

namespace trainyard::api {

// A folder of TensorBoard event files. It is the same run as before while it has the same first file.
struct EventFolder {
    Required<std::string> folder;
    Required<std::string> group; // takes the place of the pipeline's name
    Required<std::string> name;
    Required<Strings> files;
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

inline constexpr Route<OpenImport, OpenedImport> openImport{
    Method::Post, "/imports", Role::Runner, "Finds or creates the run of a TensorBoard folder"};
inline constexpr Route<ImportEvents, ImportedEvents> importEvents{
    Method::Put, "/imports/:run/:file", Role::Runner, "Imports what is new in an event file"};

} // namespace trainyard::api
