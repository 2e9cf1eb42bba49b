find_package(OpenSSL REQUIRED COMPONENTS Crypto)

trainyard_library(content PRECOMPILED standard
    SOURCES digest.cpp file_tree.cpp
    LINK trainyard_base
    PRIVATE_LINK OpenSSL::Crypto)
