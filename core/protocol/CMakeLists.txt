trainyard_library(protocol PRECOMPILED standard
    SOURCES agent_record.cpp metric_lines.cpp states.cpp worker_job.cpp workspace.cpp
    LINK trainyard_base)
