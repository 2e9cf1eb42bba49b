trainyard_sources(sources)
trainyard_library(values PRECOMPILED standard SOURCES ${sources} LINK trainyard_base)
