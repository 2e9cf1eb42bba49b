if(NOT TARGET Workers::DuckDB)
    return()
endif()

find_package(SQLite3 REQUIRED)
find_package(EXPAT REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
find_library(SIMDJSON_LIBRARY simdjson REQUIRED)

trainyard_library(tables PRECOMPILED standard
    LINK trainyard_model_format
    PRIVATE_LINK trainyard_sql SQLite::SQLite3 EXPAT::EXPAT z ${CSV_LIBRARY} ${MINIZIP_LIBRARY} ${SIMDJSON_LIBRARY}
        Threads::Threads)
