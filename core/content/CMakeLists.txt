find_package(OpenSSL REQUIRED COMPONENTS Crypto)

trainyard_library(content PRECOMPILED standard
    SOURCES digest.cpp file_copy.cpp file_tree.cpp listing.cpp stat_index.cpp
    LINK trainyard_base
    PRIVATE_LINK OpenSSL::Crypto)
