# The report is drawn by the window's program.
file(CREATE_LINK ../bin/trainyard-workbench ${CMAKE_CURRENT_BINARY_DIR}/trainyard-workbench SYMBOLIC)

trainyard_test(compare/difference LINK trainyard_server)
trainyard_test(compare/comparison_view PRECOMPILED window_tests LINK trainyard_window_support)
trainyard_test(compare/promotion PRECOMPILED window_tests LINK trainyard_window_support)
