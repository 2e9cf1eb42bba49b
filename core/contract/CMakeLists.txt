# Only Boost.PFR is taken from that prefix. The rest of Boost is the system's.
trainyard_prefix(TRAINYARD_PFR_PREFIX "conda;pfr" "Prefix whose include/ has boost/pfr/, of Boost 1.85 or later")
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/pfr/boost)
file(CREATE_LINK ${TRAINYARD_PFR_PREFIX}/include/boost/pfr ${CMAKE_CURRENT_BINARY_DIR}/pfr/boost/pfr SYMBOLIC)

trainyard_library(contract PRECOMPILED standard LINK trainyard_base)
target_include_directories(trainyard_contract SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/pfr)
set_source_files_properties(conventions.cpp PROPERTIES
    COMPILE_DEFINITIONS TRAINYARD_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
