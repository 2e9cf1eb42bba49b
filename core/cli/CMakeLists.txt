find_package(CLI11 REQUIRED)

trainyard_sources(sources)
trainyard_library(cli PRECOMPILED core
    SOURCES ${sources}
    LINK trainyard_api_client
    PRIVATE_LINK CLI11::CLI11 trainyard_store)
