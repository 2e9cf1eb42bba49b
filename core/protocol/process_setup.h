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
    Strings writable;   // exceptions inside the `readOnly` folders
    Strings linked;     // folders of hard links to stored files, each of which is copied before it is changed
    int enginePort = 0; // connecting to the engine does not count as a download

    std::string project;       // a folder whose files show through the working folder
    std::string overlayFolder; // where the ranks share that view
    Strings direct;            // project folders that are written in place, bypassing the overlay

    // Set for all but the first rank of a machine, since only that rank may run a launcher such as torchrun.
    bool skipsLauncher = false;
    bool startsContainers = false; // a daemon may keep them running after the step

    // Writes lines of "KEY VALUE". Unlike JSON, they stay valid when a node replaces the path placeholders.
    std::string toText() const;
    static ProcessSetup fromText(std::string_view text);
};

} // namespace trainyard
