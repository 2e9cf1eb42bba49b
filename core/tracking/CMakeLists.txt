find_library(ISAL_LIBRARY isal REQUIRED)
find_library(SIMDJSON_LIBRARY simdjson REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

trainyard_library(tracking PRECOMPILED core
    SOURCES chart_data.cpp event_file.cpp folder_reader.cpp log_index.cpp metric_direction.cpp metric_parser.cpp
        mlflow_run_folder.cpp run_facts.cpp run_filter.cpp run_table.cpp series_names.cpp spreadsheet.cpp
    LINK trainyard_store Qt6::Core
    PRIVATE_LINK ${ISAL_LIBRARY} ${CSV_LIBRARY} ${SIMDJSON_LIBRARY})
