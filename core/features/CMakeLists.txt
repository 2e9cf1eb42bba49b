find_package(LibArchive REQUIRED)
find_library(ISAL_LIBRARY isal REQUIRED)
find_library(SIMDJSON_LIBRARY simdjson REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(trainyard_features INTERFACE)

# A feature may use the scheduler, routing, and the features above it that it names.
function(trainyard_feature name)
    trainyard_library(${name} FOLDER ${name} PRECOMPILED core LINK trainyard_routing trainyard_scheduler ${ARGN})
    target_link_libraries(trainyard_features INTERFACE trainyard_${name})
endfunction()

trainyard_feature(access)
trainyard_feature(notices)
trainyard_feature(steps)
trainyard_feature(upkeep)
trainyard_feature(tracking ${ISAL_LIBRARY} ${CSV_LIBRARY} ${SIMDJSON_LIBRARY})
trainyard_feature(runs trainyard_tracking)
trainyard_feature(targets trainyard_tracking)
trainyard_feature(tuning trainyard_tracking)
trainyard_feature(triggers trainyard_tracking trainyard_trigger_kinds)
trainyard_feature(registry trainyard_tracking trainyard_model_format)
trainyard_feature(comparison trainyard_registry)
trainyard_feature(endpoints trainyard_registry)
trainyard_feature(mlflow trainyard_registry)
target_link_libraries(trainyard_registry PRIVATE LibArchive::LibArchive)

set(hook ${PROJECT_SOURCE_DIR}/resources/python/sitecustomize.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hook})
file(READ ${hook} hook_text)
file(CONFIGURE OUTPUT generated/site_customize.h @ONLY
    CONTENT "#pragma once\nconstexpr auto kSiteCustomize = R\"py(@hook_text@)py\";\n")
target_include_directories(trainyard_tracking PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
