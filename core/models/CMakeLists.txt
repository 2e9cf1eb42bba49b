# These need neither libtorch nor Arrow, so the tests link them directly.
trainyard_library(scores PRECOMPILED standard SOURCES scores.cpp LINK trainyard_base)
trainyard_library(evidence PRECOMPILED standard
    SOURCES evidence/bootstrap.cpp evidence/diagrams.cpp evidence/guessing.cpp
        evidence/predictions.cpp evidence/sequential.cpp evidence/slices.cpp
        evidence/weighted_metrics.cpp
    LINK trainyard_scores trainyard_values Threads::Threads)
trainyard_library(data_order PRECOMPILED standard SOURCES data_order.cpp)
trainyard_library(manifest PRECOMPILED standard SOURCES codec.cpp contract.cpp histogram.cpp manifest.cpp
    LINK trainyard_protocol trainyard_values)

trainyard_precompiled_header(torch LINK Workers::Torch Workers::Parquet HEADERS <future> <ATen/core/Tensor.h>)
trainyard_library(models PRECOMPILED torch
    SOURCES batch_rows.cpp check_step.cpp gpu.cpp torch_errors.cpp evaluate_step.cpp examples.cpp feature_fitting.cpp parquet_table.cpp table_encoding.cpp
        predict_step.cpp predictor.cpp safetensors.cpp serve_step.cpp suspect_columns.cpp target.cpp
        evaluate_predictions_step.cpp evaluation_files.cpp
        comparison/compare_step.cpp comparison/model_views.cpp comparison/row_identity.cpp comparison/row_views.cpp
        comparison/shared_rows.cpp comparison/stored_comparison.cpp comparison/training_rows.cpp
        images/folder_layout.cpp images/idx_file.cpp images/image_cells.cpp images/read_step.cpp
        networks/layers.cpp networks/network.cpp networks/script_module.cpp networks/weights.cpp
        ranks/link.cpp ranks/meeting.cpp ranks/stall_watch.cpp ranks/peer_watch.cpp ranks/process_layout.cpp ranks/rank_group.cpp
        ranks/shared_memory.cpp ranks/stop_signal.cpp
        strategies/gradient_buckets.cpp strategies/scheduler.cpp strategies/shard_servers.cpp strategies/strategy.cpp
        training/batch_probe.cpp training/batches.cpp training/checkpoints.cpp training/gradient_pass.cpp
        training/objective.cpp training/optimiser.cpp training/perceptron_pass.cpp training/settings.cpp
        training/batch_upload.cpp training/cpu_steps.cpp training/gpu_steps.cpp training/precision.cpp
        training/train_step.cpp training/trainer.cpp
    LINK trainyard_data_order trainyard_evidence trainyard_manifest
    PRIVATE_LINK Workers::Torch Workers::Parquet Threads::Threads)
# -O2 leaves their loops unvectorised.
set_source_files_properties(evidence/bootstrap.cpp evidence/weighted_metrics.cpp ranks/shared_memory.cpp
    training/perceptron_pass.cpp PROPERTIES
    COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)

# Builds SOURCE if there is a LIBRARY, and otherwise the no_ file beside it, which says what is missing.
function(optional_source source library)
    if(TARGET ${library})
        target_link_libraries(trainyard_models PRIVATE ${library})
    else()
        string(REGEX REPLACE "([^/]+)$" "no_\\1" source ${source})
    endif()
    target_sources(trainyard_models PRIVATE ${source})
endfunction()

optional_source(trees.cpp Workers::XGBoost)
optional_source(images/decoding.cpp Workers::ImageDecoders)

set(backends USE_DISTRIBUTED)
# libtorch has Gloo built in but does not ship its headers.
find_path(GLOO_INCLUDE_DIR gloo/algorithm.h)
if(GLOO_INCLUDE_DIR)
    target_include_directories(trainyard_models SYSTEM PRIVATE ${GLOO_INCLUDE_DIR})
    list(APPEND backends USE_C10D_GLOO)
else()
    message(WARNING "Gloo's headers were not found: all-reduce will be the only strategy.")
endif()

set_source_files_properties(ranks/link.cpp ranks/meeting.cpp PROPERTIES
    COMPILE_DEFINITIONS "${backends}" SKIP_PRECOMPILE_HEADERS ON)

# Apart from the rest, so that the tests can link a simulated device in its place.
if(TARGET Workers::Cuda)
    trainyard_library(cuda SOURCES cuda.cpp PRIVATE_LINK Workers::Cuda Workers::Torch)
    target_compile_definitions(trainyard_cuda PRIVATE USE_DISTRIBUTED USE_C10D_NCCL)
else()
    trainyard_library(cuda SOURCES no_cuda.cpp PRIVATE_LINK Workers::Torch)
endif()
