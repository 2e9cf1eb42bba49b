find_package(SQLite3 REQUIRED)

trainyard_library(store PRECOMPILED standard
    LINK trainyard_content trainyard_contract trainyard_protocol
    PRIVATE_LINK SQLite::SQLite3)
