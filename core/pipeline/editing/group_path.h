#pragma once

#include "pipeline/wiring.h"

namespace trainyard {

// The path to the group being viewed: the nested groups that lead to it and, for each loop, the iteration.
struct GroupPath {
    struct Stop {
        std::string group;
        std::optional<std::size_t> iteration;

        bool operator==(const Stop&) const = default;
    };

    // Splits a step name such as each[2]/train into its group path and the step's own id.
    static std::pair<GroupPath, std::string> to(const std::string& name);

    // Truncates the path at the first group that the pipeline lacks, and makes sure that loops, and only
    // loops, have an iteration.
    void fit(const Pipeline& whole);
    Strings groups() const;
    // Returns the prefix of step names in a run, such as "each[2]/".
    std::string prefix() const;

    // stepsIn() and origin() need a path that fit() has adjusted to `whole`.
    // Returns the steps at this path. In a group, two extra steps stand for its inputs and its outputs.
    Pipeline stepsIn(const Pipeline& whole) const;
    // Returns `output`, seen at this path, under its step's full name. A group input is traced back to the
    // step that produces it.
    PortRef origin(const Pipeline& whole, const PortRef& output) const;

    bool operator==(const GroupPath&) const = default;

    std::vector<Stop> stops;
};

// Whether the step is one of the two that stepsIn() adds.
bool isBoundary(const Step& step);
// Turns a YAML path inside `groups`, such as {"steps", "train", "with"}, into a path from the top of the
// file. `params` and `name` always refer to the top level.
Strings pathInGroups(const Strings& groups, const Strings& path);

} // namespace trainyard
