trainyard_library(base PRECOMPILED standard
    SOURCES files.cpp json.cpp process.cpp process_table.cpp text.cpp)
