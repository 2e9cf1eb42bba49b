# The tests' own code is not worth optimising; the libraries that they link are.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
include_directories(. ${CMAKE_CURRENT_BINARY_DIR}/moc)

# Trainyard's libraries look for its programs beside the running one.
foreach(program trainyard trainyard-agent trainyard-component trainyard-endpoint trainyard-engine trainyard-guard
        trainyard-model trainyard-table trainyard-uv)
    file(CREATE_LINK ../bin/${program} ${CMAKE_CURRENT_BINARY_DIR}/${program} SYMBOLIC)
endforeach()

# Code that several tests share.
function(trainyard_test_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;LINK")
    add_library(trainyard_${name} STATIC ${arg_SOURCES})
    target_link_libraries(trainyard_${name} PUBLIC ${arg_LINK})
    target_precompile_headers(trainyard_${name} REUSE_FROM precompiled_${arg_PRECOMPILED})
endfunction()

trainyard_precompiled_header(tests LINK Qt6::Test HEADERS <QTest> <random>)
trainyard_test_library(test_support PRECOMPILED tests
    SOURCES support/checks.cpp support/sandbox.cpp
    LINK trainyard_client trainyard_editing trainyard_trigger_kinds Qt6::Test)
set_source_files_properties(support/sandbox.cpp PROPERTIES
    COMPILE_DEFINITIONS TRAINYARD_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" SKIP_PRECOMPILE_HEADERS ON)

# FOLDER/NAME is built from FOLDER/test_NAME.cpp. FULL leaves it to `packaging/test.sh --full`. BESIDE runs it
# once beside each of those systems, through clusters/with.sh.
function(trainyard_test test)
    cmake_parse_arguments(PARSE_ARGV 1 arg "FULL" "PRECOMPILED" "BESIDE;LINK")
    cmake_path(GET test FILENAME name)
    cmake_path(GET test PARENT_PATH folder)
    if(NOT arg_PRECOMPILED)
        set(arg_PRECOMPILED tests)
    endif()
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/test_${name}.cpp)
    add_custom_command(OUTPUT moc/test_${name}.moc DEPENDS ${source}
        COMMAND ${CMAKE_COMMAND} -DMOC=$<TARGET_FILE:Qt6::moc> -DSOURCE=${source} -DOUTPUT=moc/test_${name}.moc
            -P ${PROJECT_SOURCE_DIR}/cmake/MocWithoutRawStrings.cmake VERBATIM)
    add_executable(test_${name} ${source} moc/test_${name}.moc)
    target_link_libraries(test_${name} PRIVATE trainyard_test_support ${arg_LINK})
    target_precompile_headers(test_${name} REUSE_FROM precompiled_${arg_PRECOMPILED})
    if(NOT arg_BESIDE)
        add_test(NAME ${test} COMMAND test_${name})
        set(runs ${test})
    endif()
    foreach(system IN LISTS arg_BESIDE)
        add_test(NAME ${test}/${system}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/clusters/with.sh ${system} $<TARGET_FILE:test_${name}>)
        set_tests_properties(${test}/${system} PROPERTIES SKIP_RETURN_CODE 77)
        list(APPEND runs ${test}/${system})
    endforeach()
    set_tests_properties(${runs} PROPERTIES TIMEOUT 1200
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_DISABLE_STACK_DUMP=1;DBUS_SESSION_BUS_ADDRESS=disabled:")
    if(arg_FULL)
        set_tests_properties(${runs} PROPERTIES LABELS full)
    endif()
endfunction()

foreach(folder support backup base benchmarks cli clusters contract end_to_end faults features gpu launch
        model_format packaging pipeline protocol releases scheduler server store tutorials widgets workers)
    include(${folder}/tests.cmake)
endforeach()

if(TRAINYARD_SANITIZER_REPORTS)
    get_directory_property(tests TESTS)
    set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED sanitizers)
    add_test(NAME sanitizer_reports
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/sanitizer_reports.sh ${TRAINYARD_SANITIZER_REPORTS})
    set_tests_properties(sanitizer_reports PROPERTIES FIXTURES_CLEANUP sanitizers)
endif()
