# httplib.h is slow to compile, so one file on each side includes it.
trainyard_library(api_client PRECOMPILED core
    SOURCES conventions.cpp engine_client.cpp http_client.cpp imports.cpp run_requests.cpp
    LINK trainyard_pipeline Threads::Threads)
set_source_files_properties(conventions.cpp PROPERTIES
    COMPILE_DEFINITIONS TRAINYARD_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)

trainyard_library(api_server PRECOMPILED core
    SOURCES artifact_routes.cpp engine_service.cpp http_server.cpp model_routes.cpp route.cpp run_routes.cpp
        batch_routes.cpp chart_routes.cpp import_routes.cpp log_routes.cpp mlflow_routes.cpp mlflow_runs.cpp table_routes.cpp
    LINK trainyard_api_client trainyard_engine)
