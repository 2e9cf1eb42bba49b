cmake_minimum_required(VERSION 3.25)
project(Trainyard VERSION 0.1.0 LANGUAGES CXX)

option(TRAINYARD_WORKERS_ONLY "Build only the agent and the workers, which need no Qt" OFF)
option(TRAINYARD_WARNINGS_AS_ERRORS "Fail the build on a compiler warning; on by default in CI" $ENV{CI})
option(TRAINYARD_UNITY "Compile each library in batches of files, which is about three times as fast" ON)

include(CMakeDependentOption)
cmake_dependent_option(TRAINYARD_PORTABLE_AGENT "Build the agent against glibc 2.28, with a compiler that is downloaded"
    ON "NOT TRAINYARD_WORKERS_ONLY;NOT TRAINYARD_SANITIZER_REPORTS;CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64" OFF)

include(cmake/Conventions.cmake)
include(cmake/WorkerLibraries.cmake)

# In the order of dependency. docs/architecture.md says what each folder may use.
foreach(folder base protocol python containers model_format)
    add_subdirectory(core/${folder})
endforeach()
foreach(worker agent python sql tables statistics runtimes training evaluation auto export kfp serving)
    add_subdirectory(core/workers/${worker})
endforeach()

if(NOT TRAINYARD_WORKERS_ONLY)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Widgets Svg PrintSupport Test)
    foreach(folder base/content qt contract pipeline store backup launch scheduler routing features server client cli)
        add_subdirectory(core/${folder})
    endforeach()
    add_subdirectory(widgets)
endif()

add_subdirectory(app)

if(NOT TRAINYARD_WORKERS_ONLY)
    include(cmake/Install.cmake)
    enable_testing()
    add_subdirectory(tests)
endif()
