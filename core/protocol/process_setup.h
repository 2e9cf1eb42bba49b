#pragma once

#include "base/text.h"

namespace trainyard {

// Holds a ProcessSetup for the agent, which hides it from the program.
constexpr auto kSetupVariable = "TRAINYARD_SETUP";

// Which system calls the agent looks at. Each level includes those before it.
enum class Watch : std::uint8_t { Nothing, Writes, Packages, Reads };

// What the agent does for a process beyond running it. All paths are absolute.
struct ProcessSetup {
    Watch watch = Watch::Nothing;
    Strings unobserved; // folders whose content the cache key covers already
    Strings readOnly;
    Strings writable;   // exceptions inside those
    Strings linked;     // folders of hard links to stored files, each of which is copied before it is changed
    int enginePort = 0; // to report to it is no download

    std::string project;       // a folder whose files show through the working folder
    std::string overlayFolder; // where the ranks share that view
    Strings direct;            // folders of the project that are written where they lie

    // The first rank of its machine is the one to run a launcher such as torchrun.
    bool skipsLauncher = false;
    bool startsContainers = false; // which a daemon may keep running

    // Lines of "KEY VALUE". Unlike JSON, it stays valid when a node fills its paths in.
    std::string toText() const;
    static ProcessSetup fromText(std::string_view text);
};

} // namespace trainyard
