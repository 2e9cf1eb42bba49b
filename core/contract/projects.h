#pragma once

#include "contract/route.h"

namespace trainyard::api {

// A project exists while a run is filed under it.
struct ProjectSummary {
    std::string name;
    std::int64_t runs = 0;
    double lastStarted = 0;
    Strings models;    // those of which one of its runs made a version
    Strings endpoints; // those that serve one of its models
};

inline constexpr Route<NoParams, std::vector<ProjectSummary>> listProjects{
    Method::Get, "/projects", Role::Viewer, "The projects by name, each with its models and endpoints"};

} // namespace trainyard::api
