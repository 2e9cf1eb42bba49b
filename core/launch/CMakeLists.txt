trainyard_sources(sources)
trainyard_library(launch PRECOMPILED core SOURCES ${sources} LINK trainyard_pipeline)
