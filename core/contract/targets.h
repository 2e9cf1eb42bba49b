#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct TargetRef {
    std::string target;
};

struct Target {
    std::string name;
    std::string kind;
    Json settings; // those that the kind declares, by name
    bool drained = false;
    int running = 0; // steps
    int waiting = 0;
    std::string problem;
    std::string summary;
};

struct ListTargets {
    bool watch = false; // keeps `summary`, `problem` and the hosts' readings fresh for 10 seconds
};

struct TargetDefinition {
    Required<std::string> kind;
    Json settings;
};

struct DefineTarget {
    std::string target;
    TargetDefinition body;
};

struct RemovedTarget {
    std::string removed;
};

struct TestTarget {
    std::string target;
    // What to ask a scheduler for. A count outside the limits is moved to the nearest one.
    IfSet<std::int64_t> nodes; // 1 to 256. Default: 1
    IfSet<std::int64_t> gpus;  // on each, up to 64. Default: 0
};

struct SetupCheck {
    std::string name;
    bool ok = false;
    std::string detail; // what was found, or what is wrong
};

struct SetupReport {
    bool ok = true;
    std::vector<SetupCheck> checks;
};

inline constexpr Route<ListTargets, std::vector<Target>> listTargets{Method::Get, "/targets", Role::Viewer,
                                                                     "Lists the targets"};
inline constexpr Route<DefineTarget, Target> defineTarget{Method::Put, "/targets/:target", Role::Admin,
                                                          "Adds a target, or replaces its settings"};
inline constexpr Route<TargetRef, RemovedTarget> removeTarget{Method::Delete, "/targets/:target", Role::Admin,
                                                              "Removes a target that no step uses"};
inline constexpr Route<TargetRef, Target> drainTarget{Method::Post, "/targets/:target/drain", Role::Admin,
                                                      "Starts no more steps on a target"};
inline constexpr Route<TargetRef, Target> resumeTarget{Method::Post, "/targets/:target/resume", Role::Admin,
                                                       "Starts steps on a target again"};
inline constexpr Route<TestTarget, SetupReport> testTarget{
    Method::Post, "/targets/:target/test", Role::Runner, "Checks a target by computing on it"};

} // namespace trainyard::api
