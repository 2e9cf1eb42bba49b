cmake_minimum_required(VERSION 3.25)
project(Trainyard VERSION 0.1.0 LANGUAGES CXX)

option(TRAINYARD_WORKERS_ONLY "Build only the agent and the workers, which need no Qt" OFF)
option(TRAINYARD_WARNINGS_AS_ERRORS "Fail the build on a compiler warning; on by default in CI" $ENV{CI})

include(cmake/Conventions.cmake)
include(cmake/WorkerLibraries.cmake)

add_subdirectory(core/base)
add_subdirectory(core/protocol)
add_subdirectory(core/agent)
add_subdirectory(core/tables)
add_subdirectory(core/models)

if(NOT TRAINYARD_WORKERS_ONLY)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg PrintSupport Test)
    add_subdirectory(core/content)
    add_subdirectory(core/tasks)
    add_subdirectory(core/pipeline)
    add_subdirectory(core/store)
    add_subdirectory(core/launch)
    add_subdirectory(core/engine)
    add_subdirectory(core/api)
    add_subdirectory(core/cli)
    add_subdirectory(widgets)
endif()

add_subdirectory(app)

if(NOT TRAINYARD_WORKERS_ONLY)
    enable_testing()
    add_subdirectory(tests)
endif()
