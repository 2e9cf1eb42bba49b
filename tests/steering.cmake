trainyard_test(scheduler/steering)
target_include_directories(test_steering PRIVATE ${PROJECT_SOURCE_DIR}/core)
trainyard_test(widgets/steering_window PRECOMPILED window_tests LINK trainyard_window_support)
