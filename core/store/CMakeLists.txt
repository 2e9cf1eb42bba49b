find_package(SQLite3 REQUIRED)

trainyard_sources(sources)
trainyard_library(store PRECOMPILED standard
    SOURCES ${sources}
    LINK trainyard_content trainyard_protocol
    PRIVATE_LINK SQLite::SQLite3)
