find_package(SQLite3 REQUIRED)

trainyard_library(store PRECOMPILED standard
    SOURCES artifact_store.cpp blocks.cpp curve.cpp database.cpp host_store.cpp metric_store.cpp migrations.cpp registry.cpp run_notes.cpp
        run_store.cpp
    LINK trainyard_content trainyard_protocol
    PRIVATE_LINK SQLite::SQLite3)
