find_package(CLI11 REQUIRED)

trainyard_library(cli PRECOMPILED core
    SOURCES command_line.cpp doctor_command.cpp engine_commands.cpp model_commands.cpp pipeline_commands.cpp run_commands.cpp
        run_display.cpp terminal.cpp tracking_commands.cpp
    LINK trainyard_api_client
    PRIVATE_LINK CLI11::CLI11)
