# Apart from the rest of base/, so that the agent needs no libcrypto.
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(SQLite3 REQUIRED)

trainyard_library(content PRECOMPILED standard LINK trainyard_base PRIVATE_LINK OpenSSL::Crypto SQLite::SQLite3)
