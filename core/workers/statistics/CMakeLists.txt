# It needs neither libtorch nor Arrow, so endpoints and the tests link it too.
trainyard_library(statistics PRECOMPILED standard LINK trainyard_model_format Threads::Threads)
# -O2 leaves their loops unvectorised.
set_source_files_properties(bootstrap.cpp weighted_metrics.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
