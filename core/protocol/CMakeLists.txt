trainyard_library(protocol PRECOMPILED standard
    SOURCES agent_record.cpp event_folders.cpp growth_marks.cpp layer_list.cpp metric_lines.cpp readings.cpp
        run_labels.cpp states.cpp worker_job.cpp workspace.cpp
    LINK trainyard_base)
