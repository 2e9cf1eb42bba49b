trainyard_precompiled_header(torch LINK Workers::Torch Workers::Parquet HEADERS <future> <ATen/core/Tensor.h>)

# Builds SOURCE if there is a LIBRARY, and otherwise the no_ file beside it, which says what is missing.
function(trainyard_optional_source target source library)
    if(TARGET ${library})
        target_link_libraries(${target} PRIVATE ${library})
    else()
        string(REGEX REPLACE "([^/]+)$" "no_\\1" source ${source})
    endif()
    target_sources(${target} PRIVATE ${source})
endfunction()

trainyard_library(runtimes WITHOUT "(images/|frameworks/)?(no_)?(cuda|decoding|lightgbm|onnx|prepared|trees|xgboost).cpp"
    PRECOMPILED torch LINK trainyard_own_python trainyard_statistics Workers::Torch Workers::Parquet)
trainyard_optional_source(trainyard_runtimes frameworks/lightgbm.cpp Workers::LightGBM)
trainyard_optional_source(trainyard_runtimes frameworks/onnx.cpp Workers::OnnxRuntime)
trainyard_optional_source(trainyard_runtimes frameworks/xgboost.cpp Workers::XGBoost)
trainyard_optional_source(trainyard_runtimes prepared.cpp trainyard_sql)
trainyard_optional_source(trainyard_runtimes trees.cpp Workers::XGBoost)
trainyard_optional_source(trainyard_runtimes images/decoding.cpp Workers::ImageDecoders)

# Apart from the rest, so that the tests can link a simulated device in its place.
add_library(trainyard_cuda OBJECT)
target_link_libraries(trainyard_cuda PRIVATE trainyard_runtimes)
trainyard_optional_source(trainyard_cuda cuda.cpp Workers::Cuda)
if(TARGET Workers::Cuda)
    target_compile_definitions(trainyard_cuda PRIVATE USE_DISTRIBUTED USE_C10D_NCCL)
endif()
