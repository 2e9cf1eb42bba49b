#pragma once

#include "pipeline/wiring.h"

namespace trainyard {

// The way into a group that is being looked at: through which groups, and in a loop at which iteration.
struct GroupPath {
    struct Stop {
        std::string group;
        std::optional<std::size_t> iteration;

        bool operator==(const Stop&) const = default;
    };

    // The path to a step with a name such as each[2]/train, and its own id.
    static std::pair<GroupPath, std::string> to(const std::string& name);

    // Ends it before the first group that the pipeline lacks, and gives an iteration to the loops alone.
    void fit(const Pipeline& whole);
    Strings groups() const;
    // What stands before a step's id in a run, as in "each[2]/".
    std::string prefix() const;

    // These need a path that fits.
    // The steps there. In a group, two more stand for its inputs and its outputs.
    Pipeline stepsIn(const Pipeline& whole) const;
    // An output that is seen there, under its step's whole name. A group's input is followed to where it is
    // made.
    PortRef origin(const Pipeline& whole, const PortRef& output) const;

    bool operator==(const GroupPath&) const = default;

    std::vector<Stop> stops;
};

// Whether it is one of the two that stepsIn() adds.
bool isBoundary(const Step& step);
// Where a path such as {"steps", "train", "with"} leads when it is meant inside those groups. `params` and
// `name` stay the file's.
Strings pathInGroups(const Strings& groups, const Strings& path);

} // namespace trainyard
