trainyard_sources(sources)
trainyard_library(protocol PRECOMPILED standard SOURCES ${sources} LINK trainyard_base)
