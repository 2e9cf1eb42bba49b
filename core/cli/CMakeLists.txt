find_package(CLI11 REQUIRED)

trainyard_library(cli PRECOMPILED core
    LINK trainyard_client
    PRIVATE_LINK CLI11::CLI11 trainyard_backup trainyard_own_python trainyard_trigger_kinds)
