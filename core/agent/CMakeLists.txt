trainyard_library(agent PRECOMPILED standard SOURCES agent.cpp LINK trainyard_protocol)
