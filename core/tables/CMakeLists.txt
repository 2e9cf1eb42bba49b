if(NOT TARGET Workers::DuckDB)
    return()
endif()

find_package(SQLite3 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

trainyard_library(tables PRECOMPILED standard
    SOURCES cell_table.cpp column_types.cpp csv_export.cpp delimited_rows.cpp delimited_table.cpp duck.cpp
        folder_table.cpp preview.cpp read_step.cpp split_step.cpp sql_step.cpp sqlite_table.cpp validate_step.cpp
    LINK trainyard_protocol
    PRIVATE_LINK Workers::DuckDB SQLite::SQLite3 z ${CSV_LIBRARY})
