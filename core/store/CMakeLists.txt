find_package(SQLite3 REQUIRED)

trainyard_library(store PRECOMPILED standard
    SOURCES artifact_store.cpp database.cpp metric_store.cpp migrations.cpp registry.cpp run_store.cpp
    LINK trainyard_content trainyard_protocol
    PRIVATE_LINK SQLite::SQLite3)
