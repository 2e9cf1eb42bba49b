trainyard_library(training WITHOUT "(no_)?train_trees.cpp" PRECOMPILED torch LINK trainyard_own_python trainyard_runtimes)
trainyard_optional_source(trainyard_training train_trees.cpp Workers::XGBoost)
# -O2 leaves their loops unvectorised.
set_source_files_properties(ranks/shared_memory.cpp perceptron_pass.cpp PROPERTIES
    COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)

set(backends USE_DISTRIBUTED)
# libtorch has Gloo built in but does not ship its headers.
find_path(GLOO_INCLUDE_DIR gloo/algorithm.h)
if(GLOO_INCLUDE_DIR)
    target_include_directories(trainyard_training SYSTEM PRIVATE ${GLOO_INCLUDE_DIR})
    list(APPEND backends USE_C10D_GLOO)
else()
    message(WARNING "Gloo's headers were not found: all-reduce will be the only strategy.")
endif()
set_source_files_properties(ranks/link.cpp ranks/meeting.cpp PROPERTIES
    COMPILE_DEFINITIONS "${backends}" SKIP_PRECOMPILE_HEADERS ON)
