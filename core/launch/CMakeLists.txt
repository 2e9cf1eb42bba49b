trainyard_library(launch PRECOMPILED core LINK trainyard_content trainyard_protocol trainyard_qt)

set(list ${PROJECT_SOURCE_DIR}/packaging/opened-libraries.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
file(STRINGS ${list} patterns REGEX "^lib")
file(CONFIGURE OUTPUT generated/opened_libraries.h @ONLY
    CONTENT "#pragma once\nconstexpr auto kOpenedLibraries = \"@patterns@\";\n")
target_include_directories(trainyard_launch PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
