#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct EngineStatus {
    int pid = 0;
    std::string url;
    std::string version;
    std::string build;
    std::string workspace;
    bool stay = false;
    bool service = false;
    std::size_t activeTriggers = 0;
    std::size_t endpoints = 0;
    std::size_t activeRuns = 0;
    int cpus = 0;
    int cpusInUse = 0;
    double memory = 0;
    double memoryInUse = 0;
    std::size_t gpusInUse = 0;
    std::size_t queuedSteps = 0;
};

struct StopEngine {
    bool ifIdle = false;
};

inline constexpr Route<NoParams, EngineStatus> getEngine{Method::Get, "/engine", Role::Viewer,
                                                         "The engine's version and load"};
inline constexpr Route<NoParams, Texts> getTrackingVariables{Method::Get, "/engine/tracking", Role::Runner,
                                                             "The variables that point MLflow's client here"};
inline constexpr Route<NoParams, EngineStatus> keepEngine{Method::Post, "/engine/stay", Role::Admin,
                                                          "Keeps the engine running when it is idle"};
inline constexpr Route<StopEngine, EngineStatus> stopEngine{Method::Post, "/engine/stop", Role::Admin,
                                                            "Stops the engine. Running steps go on"};
inline constexpr Route<NoParams, Json> getOpenApi{Method::Get, "/openapi", Role::Viewer,
                                                  "This document, as JSON"};

} // namespace trainyard::api
