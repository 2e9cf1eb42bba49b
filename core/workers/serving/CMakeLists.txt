find_package(Boost 1.74 QUIET)
if(NOT Boost_FOUND AND TRAINYARD_WORKERS_ONLY)
    return()
endif()
find_package(Boost 1.74 REQUIRED)

trainyard_library(serving PRECOMPILED standard LINK trainyard_own_python trainyard_statistics Threads::Threads)
target_include_directories(trainyard_serving SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
# The load test would otherwise measure a round trip more than most clients make.
target_compile_definitions(trainyard_serving PRIVATE CPPHTTPLIB_EXPECT_100_THRESHOLD=0)
set_source_files_properties(event_loop.cpp server_call.cpp PROPERTIES
    COMPILE_DEFINITIONS BOOST_ASIO_DISABLE_BOOST_DATE_TIME SKIP_PRECOMPILE_HEADERS ON)
