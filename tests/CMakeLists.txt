# The tests' own code is not worth optimising; the libraries that they link are.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
include_directories(. ${CMAKE_CURRENT_BINARY_DIR}/moc)

# Trainyard's libraries look for its programs beside the running one.
foreach(program trainyard trainyard-agent trainyard-engine trainyard-model trainyard-table)
    file(CREATE_LINK ../bin/${program} ${CMAKE_CURRENT_BINARY_DIR}/${program} SYMBOLIC)
endforeach()

trainyard_precompiled_header(tests LINK Qt6::Test HEADERS <QTest> <random>)
trainyard_library(test_support PRECOMPILED tests
    SOURCES support/checks.cpp support/sandbox.cpp
    LINK trainyard_api_client Qt6::Test)
set_source_files_properties(support/sandbox.cpp PROPERTIES
    COMPILE_DEFINITIONS TRAINYARD_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" SKIP_PRECOMPILE_HEADERS ON)

# FOLDER/NAME is built from FOLDER/test_NAME.cpp. FULL leaves it to `packaging/test.sh --full`.
function(trainyard_test test)
    cmake_parse_arguments(PARSE_ARGV 1 arg "FULL" "PRECOMPILED" "LINK")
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
    add_test(NAME ${test} COMMAND test_${name})
    set_tests_properties(${test} PROPERTIES TIMEOUT 900
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_DISABLE_STACK_DUMP=1;DBUS_SESSION_BUS_ADDRESS=disabled:")
    if(arg_FULL)
        set_tests_properties(${test} PROPERTIES LABELS full)
    endif()
endfunction()

trainyard_test(base/text)
trainyard_test(protocol/records)
trainyard_test(pipeline/validation)
trainyard_test(pipeline/plan)
trainyard_test(store/store LINK trainyard_store)
trainyard_test(launch/launcher LINK trainyard_launch)
trainyard_test(engine/cpu_queue LINK trainyard_engine)
trainyard_test(tables/reading)
trainyard_test(tables/table_steps)
trainyard_test(models/scores LINK trainyard_scores)
trainyard_test(models/training)
trainyard_library(rank_support PRECOMPILED tests SOURCES models/ranks.cpp LINK trainyard_test_support trainyard_data_order)
foreach(test checkpoints images learners strategies)
    trainyard_test(models/${test} LINK trainyard_rank_support)
endforeach()
trainyard_test(end_to_end/runs)
trainyard_test(end_to_end/caching)
trainyard_test(end_to_end/engine_life LINK trainyard_api_server)
trainyard_test(end_to_end/samples)
trainyard_test(end_to_end/crashes FULL)
trainyard_test(pipeline/editing)

add_library(stand_in_nvml SHARED support/stand_in_nvml.cpp)
target_link_libraries(stand_in_nvml PRIVATE trainyard_nvml_header)
set_target_properties(stand_in_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY stand-in)
add_dependencies(trainyard_test_support stand_in_nvml)
foreach(test curves mlflow readings run_table tensorboard)
    trainyard_test(tracking/${test} LINK trainyard_tracking)
endforeach()

trainyard_precompiled_header(window_tests LINK trainyard_widgets Qt6::Test HEADERS <QtWidgets> <QTest> <random>)
trainyard_library(window_support PRECOMPILED window_tests SOURCES support/workbench.cpp LINK trainyard_test_support trainyard_widgets)
foreach(test canvas document inspector watching workflow)
    trainyard_test(widgets/${test} PRECOMPILED window_tests LINK trainyard_window_support)
endforeach()

add_executable(benchmark_canvas benchmarks/canvas_frames.cpp)
add_executable(benchmark_charts benchmarks/chart_frames.cpp)
foreach(benchmark benchmark_canvas benchmark_charts)
    target_link_libraries(${benchmark} PRIVATE trainyard_window_support)
    target_precompile_headers(${benchmark} REUSE_FROM precompiled_window_tests)
endforeach()
