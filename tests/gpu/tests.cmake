# The model worker on a simulated CUDA device.
add_executable(simulated-worker ${PROJECT_SOURCE_DIR}/app/model_main.cpp gpu/simulated/collectives.cpp
    gpu/simulated/kernels.cpp gpu/simulated/machine.cpp gpu/simulated/runtime.cpp)
target_link_libraries(simulated-worker PRIVATE trainyard_auto trainyard_export)
set_target_properties(simulated-worker PROPERTIES UNITY_BUILD ${TRAINYARD_UNITY})
foreach(test results mechanics planted_bugs)
    add_test(NAME gpu/${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu/simulate.sh ${PROJECT_BINARY_DIR} ${test}.py)
    set_tests_properties(gpu/${test} PROPERTIES TIMEOUT 1200)
endforeach()
set_tests_properties(gpu/planted_bugs PROPERTIES LABELS full)
trainyard_test(gpu/grants LINK trainyard_serving_support)
trainyard_test(gpu/portability)
target_compile_definitions(test_portability PRIVATE TRAINYARD_PORTABLE_AGENT=$<BOOL:${TRAINYARD_PORTABLE_AGENT}>)
