trainyard_library(launch PRECOMPILED core SOURCES local_launcher.cpp suspensions.cpp LINK trainyard_protocol Qt6::Core)
