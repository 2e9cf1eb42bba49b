find_library(YAML_LIBRARY yaml REQUIRED)

trainyard_library(pipeline WITHOUT "editing|importers|triggers" PRECOMPILED core
    LINK trainyard_containers trainyard_content trainyard_contract trainyard_python trainyard_qt
    PRIVATE_LINK ${YAML_LIBRARY})
trainyard_library(importers FOLDER importers PRECOMPILED core LINK trainyard_pipeline)
trainyard_library(editing FOLDER editing PRECOMPILED core LINK trainyard_importers PRIVATE_LINK ${YAML_LIBRARY})
trainyard_library(trigger_kinds FOLDER triggers PRECOMPILED core LINK trainyard_importers)
