#pragma once

#include "base/process.h"

#include <set>

// What the agent saw a command read, and how to tell later whether it would read the same.
namespace trainyard {

// What a path held when the command first used it.
struct FileState {
    std::string shape;   // absent, or its kind, link, mode and size
    std::string stamp;   // a file's inode and times
    std::string content; // a hash of a file's bytes or a folder's names, if one was taken
    bool timed = false;  // the command asked for its times, so the same bytes are not enough
    bool recent = false; // modified so recently that it could change without a new stamp

    bool isAbsent() const { return shape == "absent"; }
    bool isFile() const { return !stamp.empty(); }
    bool operator==(const FileState&) const = default;
};

// Leaves `content` empty. For a file, stores its size in `size`.
FileState stateOfPath(const std::string& path, std::uint64_t* size = nullptr);
std::string contentHash(const std::string& file);
std::string listingHash(const std::string& folder);
bool stillHolds(const std::string& path, const FileState& state);

using Packages = std::map<std::string, std::string>; // versions by name

bool isPackageFolder(std::string_view path);
// Lists the packages in the package folder `path`, whose content is read from `location`.
Packages packagesIn(const std::string& path, const fs::path& location);

struct Observations {
    std::map<std::string, FileState> files;
    std::map<std::string, Packages> packages; // by folder
    std::map<std::string, int> connections;   // the port of each address; 0 for a socket's file
    std::set<int> listened;                   // the ports that the command's own servers listened on
    Environment variables;                    // on a target: keyed hashes of the node's variables
    std::string gap; // why the observations are incomplete; empty if they are complete

    void merge(const Observations& other);
    Packages allPackages() const;
    // Describes the first few changes since the observation, such as "/data/rows.csv changed".
    Strings changes() const;

    void save(const fs::path& file) const;
    // Sets `gap` if the file is absent, damaged or of another version.
    static Observations load(const fs::path& file);
};

} // namespace trainyard
