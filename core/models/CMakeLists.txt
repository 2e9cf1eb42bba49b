# The scores need neither libtorch nor Arrow, so the tests link them directly.
trainyard_library(scores PRECOMPILED standard SOURCES scores.cpp LINK trainyard_base)

trainyard_library(models PRECOMPILED standard
    SOURCES evaluate_step.cpp features.cpp manifest.cpp network.cpp parquet_table.cpp predict_step.cpp
        predictor.cpp rank_group.cpp safetensors.cpp target.cpp train_step.cpp trainer.cpp
    LINK trainyard_protocol trainyard_scores
    PRIVATE_LINK Workers::Torch Workers::Parquet)

# libtorch has Gloo built in but does not ship its headers.
find_path(GLOO_INCLUDE_DIR gloo/algorithm.h)
if(GLOO_INCLUDE_DIR)
    target_include_directories(trainyard_models SYSTEM PRIVATE ${GLOO_INCLUDE_DIR})
    set_source_files_properties(rank_group.cpp PROPERTIES
        COMPILE_DEFINITIONS "USE_C10D_GLOO;USE_DISTRIBUTED" SKIP_PRECOMPILE_HEADERS ON)
else()
    message(WARNING "Gloo's headers were not found: train.network will run on one worker only.")
endif()
