add_library(stand_in_nvml SHARED support/stand_in_nvml.cpp)
target_link_libraries(stand_in_nvml PRIVATE trainyard_nvml_header)
set_target_properties(stand_in_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY stand-in)
add_dependencies(trainyard_test_support stand_in_nvml)
trainyard_precompiled_header(window_tests LINK trainyard_widgets_shell Qt6::Test HEADERS <QtWidgets> <QTest> <random>)
trainyard_test_library(window_support PRECOMPILED window_tests SOURCES support/window_audit.cpp support/workbench.cpp
    LINK trainyard_test_support trainyard_widgets_shell)
# The report is drawn by the window's program.
file(CREATE_LINK ../bin/trainyard-workbench ${CMAKE_CURRENT_BINARY_DIR}/trainyard-workbench SYMBOLIC)

if(CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=thread")
    add_library(qt_handoffs OBJECT support/qt_handoffs.cpp)
    target_link_libraries(qt_handoffs PRIVATE Qt6::Core)
    target_compile_options(qt_handoffs PRIVATE -fno-sanitize=thread)
    file(STRINGS support/qt_handoffs.cpp wrapped REGEX "\"_ZN")
    list(TRANSFORM wrapped REPLACE ".*\"(.+)\"" "LINKER:--wrap=\\1")
    target_link_options(trainyard-engine PRIVATE ${wrapped})
    target_link_libraries(trainyard-engine PRIVATE qt_handoffs)
endif()
