find_package(LibArchive REQUIRED)

trainyard_sources(sources)
trainyard_library(engine PRECOMPILED core
    SOURCES ${sources}
    LINK trainyard_launch trainyard_manifest trainyard_pipeline trainyard_store trainyard_tasks trainyard_tracking
    PRIVATE_LINK LibArchive::LibArchive)

set(hook ${PROJECT_SOURCE_DIR}/resources/python/sitecustomize.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hook})
file(READ ${hook} hook_text)
file(CONFIGURE OUTPUT generated/site_customize.h @ONLY
    CONTENT "#pragma once\nconstexpr auto kSiteCustomize = R\"py(@hook_text@)py\";\n")
target_include_directories(trainyard_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
