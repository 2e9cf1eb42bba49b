trainyard_library(engine PRECOMPILED core
    SOURCES attempt.cpp batch_prediction.cpp cache_probe.cpp engine.cpp engine_steps.cpp event_hub.cpp
        forecast.cpp lineage.cpp process_attempt.cpp program_identity.cpp run_driver.cpp
        services.cpp step_outputs.cpp step_processes.cpp views.cpp

        gpu_watch.cpp host_monitor.cpp intake.cpp outside_runs.cpp process_follower.cpp run_upkeep.cpp
        tracking_environment.cpp

        capacity.cpp group_environment.cpp process_endings.cpp resource_queue.cpp step_folders.cpp
    LINK trainyard_launch trainyard_pipeline trainyard_store trainyard_tasks trainyard_tracking)
