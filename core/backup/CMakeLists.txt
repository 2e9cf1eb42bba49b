find_package(SQLite3 REQUIRED)

trainyard_library(backup PRECOMPILED standard LINK trainyard_protocol PRIVATE_LINK trainyard_store SQLite::SQLite3)
