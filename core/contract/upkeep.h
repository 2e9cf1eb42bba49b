#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct FileTally {
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;

    void add(std::uint64_t size)
    {
        ++count;
        bytes += size;
    }
};

struct GarbageReport {
    bool freed = false;
    std::uint64_t bytes = 0; // of all but `kept`
    FileTally artifacts;
    FileTally checkpoints;
    FileTally files;
    FileTally logs;
    FileTally kept;
};

struct GarbageSettings {
    IfSet<double> olderThan; // in seconds. A request without it is refused
    bool free = false;       // otherwise it only reports
};

struct CollectGarbage {
    GarbageSettings body;
};

inline constexpr Route<CollectGarbage, GarbageReport> collectGarbage{
    Method::Post, "/gc", Role::Admin, "Finds the files that only old runs need, and frees them if asked to"};

} // namespace trainyard::api
