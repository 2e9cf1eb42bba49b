# Compiler settings, and the functions that declare the project's targets.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Designated initialisers leave out the fields that keep their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(TRAINYARD_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()
add_link_options(LINKER:--as-needed)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # These settings let a second checkout, and files that use a precompiled header, hit the cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE_PROGRAM})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold TRAINYARD_HAS_MOLD)
if(TRAINYARD_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

find_package(Threads REQUIRED)

# Sets VARIABLE to the prefix that `packaging/setup.sh WHAT` provides, unless the caller chose one.
function(trainyard_prefix variable what description)
    if(NOT ${variable})
        execute_process(COMMAND ${PROJECT_SOURCE_DIR}/packaging/setup.sh ${what}
            OUTPUT_VARIABLE prefix OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
        set(${variable} ${prefix} CACHE PATH ${description} FORCE)
    endif()
endfunction()

trainyard_prefix(TRAINYARD_HEADER_PREFIX headers "Prefix whose include/ has nlohmann/, httplib.h and duckdb.h")
# First on every command line, so that both sides compile against the same JSON library.
include_directories(BEFORE SYSTEM ${TRAINYARD_HEADER_PREFIX}/include)
include_directories(${PROJECT_SOURCE_DIR}/core)

# A precompiled header that many targets share. Its users must be compiled with the same settings.
function(trainyard_precompiled_header name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINK;OPTIONS")
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled/${name}.cpp CONTENT "")
    add_library(precompiled_${name} OBJECT ${PROJECT_BINARY_DIR}/precompiled/${name}.cpp)
    target_link_libraries(precompiled_${name} PUBLIC ${arg_LINK})
    target_compile_options(precompiled_${name} PRIVATE ${arg_OPTIONS})
    target_precompile_headers(precompiled_${name} PRIVATE
        <algorithm> <filesystem> <fstream> <functional> <map> <memory> <mutex> <optional> <set> <string>
        <thread> <variant> <vector> <nlohmann/json.hpp> ${arg_HEADERS})
endfunction()

# The sources in this folder and below it. Adding a file changes its folder's time, which configures again.
function(trainyard_sources variable)
    file(GLOB_RECURSE entries LIST_DIRECTORIES true ${CMAKE_CURRENT_SOURCE_DIR}/*)
    set(folders ${entries})
    list(FILTER folders EXCLUDE REGEX "\\.[a-z]+$")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR} ${folders})
    file(GLOB_RECURSE found RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# One folder's static library, trainyard_NAME.
function(trainyard_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;LINK;PRIVATE_LINK")
    add_library(trainyard_${name} STATIC ${arg_SOURCES})
    target_link_libraries(trainyard_${name} PUBLIC ${arg_LINK} PRIVATE ${arg_PRIVATE_LINK})
    if(arg_PRECOMPILED)
        target_precompile_headers(trainyard_${name} REUSE_FROM precompiled_${arg_PRECOMPILED})
    endif()
    set_target_properties(trainyard_${name} PROPERTIES UNITY_BUILD ${TRAINYARD_UNITY} UNITY_BUILD_BATCH_SIZE 12)
    foreach(source IN LISTS arg_SOURCES)
        # These would reach into the other files of a batch.
        file(STRINGS ${source} leaks REGEX "^(using enum |#define |#include <(httplib|CLI|boost))" LIMIT_COUNT 1)
        if(leaks)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
endfunction()

trainyard_precompiled_header(standard)
