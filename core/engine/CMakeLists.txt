find_package(LibArchive REQUIRED)

trainyard_sources(sources)
trainyard_library(engine PRECOMPILED core
    SOURCES ${sources}
    LINK trainyard_launch trainyard_pipeline trainyard_store trainyard_tasks trainyard_tracking
    PRIVATE_LINK LibArchive::LibArchive)
