# The engine decides how a component runs, and the worker runs it so.
trainyard_library(container_runtime PRECOMPILED standard
    SOURCES container_runtime.cpp
    LINK trainyard_protocol)

trainyard_library(components PRECOMPILED standard
    SOURCES artifacts.cpp child_process.cpp command_container.cpp component_step.cpp container.cpp executor_input.cpp
        export_step.cpp import_step.cpp metrics_report.cpp placeholders.cpp python_environment.cpp values.cpp
    LINK trainyard_container_runtime)
