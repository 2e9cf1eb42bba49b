#pragma once

#include "base/content/listing.h"

#include <map>

namespace trainyard {

// Finds the files that an MLflow store names. A store records where they lay when it was written, so this
// looks around the place where it lies now first.
class MlflowArtifactFinder {
public:
    explicit MlflowArtifactFinder(const fs::path& store);

    // `owner` is the id of the run or the logged model, which MLflow makes a part of the location. A location
    // without it is not followed, so that a store cannot name just any folder. Returns an empty path if the
    // files are not on this machine.
    fs::path find(const std::string& location, const std::string& owner);
    // Returns the folder above the location's owner if that cannot be found either, and otherwise an empty
    // text.
    std::string missingRootOf(const std::string& location, const std::string& owner) const;
    // For a version that was registered from a folder of the user's. It must hold an MLmodel file.
    fs::path findModel(const std::string& location) const;

    // Whether the location is in a bucket, or elsewhere that is no folder of a machine.
    static bool isRemote(const std::string& location);
    // The parts of the location's path.
    static Strings segmentsOf(const std::string& location);

private:
    // The existing paths that those segments may mean, the likeliest first.
    std::vector<fs::path> placesOf(const Strings& segments, std::size_t leastKept) const;

    fs::path m_home; // the folder that holds the store
    std::vector<fs::path> m_bases;
    std::map<Strings, std::vector<fs::path>> m_places; // by the segments before an owner
};

// Lists a file or a folder of artifacts. Links and special files are left out, and noted.
Listing listArtifacts(const fs::path& root, Strings& faults);

} // namespace trainyard
