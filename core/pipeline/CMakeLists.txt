find_library(YAML_LIBRARY yaml REQUIRED)

trainyard_sources(sources)
trainyard_library(pipeline PRECOMPILED core
    SOURCES ${sources}
    LINK trainyard_container_runtime trainyard_content trainyard_protocol Qt6::Core
    PRIVATE_LINK ${YAML_LIBRARY})
