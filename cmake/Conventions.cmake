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

# Gives a target's headers an include folder of their own, made of links. So a target sees only the headers of
# those that it links, and an include in the wrong direction does not compile.
function(trainyard_show_headers target)
    set(view ${PROJECT_BINARY_DIR}/include/${target})
    file(REMOVE_RECURSE ${view})
    foreach(header IN LISTS ARGN)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${header})
        cmake_path(GET name PARENT_PATH folder)
        file(MAKE_DIRECTORY ${view}/${folder})
        file(CREATE_LINK ${header} ${view}/${name} SYMBOLIC)
    endforeach()
    string(REGEX MATCH "^[^/]+" top "${folder}")
    target_include_directories(${target} PUBLIC ${view}/${top})
endfunction()

# The static library trainyard_NAME, of the files in FOLDER (default: this one) and below it. Those whose path
# matches WITHOUT are left out.
function(trainyard_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;WITHOUT;PRECOMPILED" "LINK;PRIVATE_LINK")
    file(REAL_PATH ./${arg_FOLDER} root)
    file(GLOB_RECURSE files LIST_DIRECTORIES true ${root}/*)
    if(arg_WITHOUT)
        file(GLOB_RECURSE omitted LIST_DIRECTORIES true RELATIVE ${root} ${root}/*)
        list(FILTER omitted INCLUDE REGEX "^(${arg_WITHOUT})")
        list(TRANSFORM omitted PREPEND ${root}/)
        list(REMOVE_ITEM files ${omitted})
    endif()
    foreach(kind folders sources headers)
        set(${kind} ${files})
    endforeach()
    list(FILTER folders EXCLUDE REGEX "\\.[a-z]+$")
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(FILTER headers INCLUDE REGEX "\\.h$")
    # Adding a file changes its folder's time, which configures again.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root} ${folders})

    add_library(trainyard_${name} STATIC ${sources})
    if(headers)
        trainyard_show_headers(trainyard_${name} ${headers})
    endif()
    target_link_libraries(trainyard_${name} PUBLIC ${arg_LINK} PRIVATE ${arg_PRIVATE_LINK})
    if(arg_PRECOMPILED)
        target_precompile_headers(trainyard_${name} REUSE_FROM precompiled_${arg_PRECOMPILED})
    endif()
    set_target_properties(trainyard_${name} PROPERTIES UNITY_BUILD ${TRAINYARD_UNITY} UNITY_BUILD_BATCH_SIZE 12)
    foreach(source IN LISTS sources)
        # These would reach into the other files of a batch.
        file(STRINGS ${source} leaks REGEX "^(using enum |#define |#include <(httplib|CLI|boost))" LIMIT_COUNT 1)
        if(leaks)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
endfunction()

trainyard_precompiled_header(standard)
