add_test(NAME packaging/installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/installed.sh ${PROJECT_BINARY_DIR})
set_tests_properties(packaging/installed PROPERTIES LABELS full SKIP_RETURN_CODE 77 TIMEOUT 900)
add_test(NAME packaging/layers COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/packaging/layers.py ${PROJECT_BINARY_DIR})
