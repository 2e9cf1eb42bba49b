# httplib.h is slow to compile, so one file on each side includes it.
trainyard_sources(sources)
set(client_sources ${sources})
list(FILTER client_sources INCLUDE REGEX "^(conventions|imports|.*_client|.*_requests)\\.cpp$")
list(REMOVE_ITEM sources ${client_sources})

trainyard_library(api_client PRECOMPILED core SOURCES ${client_sources} LINK trainyard_launch Threads::Threads)
set_source_files_properties(conventions.cpp PROPERTIES
    COMPILE_DEFINITIONS TRAINYARD_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)

trainyard_library(api_server PRECOMPILED core SOURCES ${sources} LINK trainyard_api_client trainyard_engine)
