find_library(YAML_LIBRARY yaml REQUIRED)

trainyard_library(pipeline PRECOMPILED core
    SOURCES cache_key.cpp compute.cpp compute_reader.cpp step_fields.cpp vertex_job.cpp
        graph_check.cpp names.cpp option_values.cpp parameters.cpp pipeline.cpp pipeline_reader.cpp
        plan.cpp problem.cpp requirement.cpp step_catalog.cpp step_reader.cpp step_reference.cpp step_settings.cpp step_type.cpp
        pipeline_editor.cpp submission.cpp template.cpp training_catalog.cpp wiring.cpp yaml_document.cpp yaml_tree.cpp yaml_writer.cpp
    LINK trainyard_content trainyard_protocol Qt6::Core
    PRIVATE_LINK ${YAML_LIBRARY})
