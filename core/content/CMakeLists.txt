find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(SQLite3 REQUIRED)

trainyard_library(content PRECOMPILED standard
    SOURCES digest.cpp file_copy.cpp file_tree.cpp listing.cpp open_files.cpp sqlite_snapshot.cpp stat_index.cpp
    LINK trainyard_base
    PRIVATE_LINK OpenSSL::Crypto SQLite::SQLite3)
