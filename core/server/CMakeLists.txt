trainyard_library(server PRECOMPILED core LINK trainyard_features Threads::Threads)
