trainyard_library(client PRECOMPILED core
    LINK trainyard_importers trainyard_launch Threads::Threads
    PRIVATE_LINK trainyard_store)
