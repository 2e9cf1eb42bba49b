# Imported targets for the workers' libraries. Only the workers link them: the prefix has its own, newer C++
# runtime, which must stay out of the Qt programs.

# Beside the engine, the CUDA worker is a build of its own: see packaging/cuda.sh.
set(list conda cpu)
if(TRAINYARD_WORKERS_ONLY)
    set(list workers)
endif()
trainyard_prefix(TRAINYARD_WORKER_PREFIX "${list}"
    "Prefixes with the libraries of packaging/conda-cpu.txt: a conda environment, or pip's torch and pyarrow folders")

function(trainyard_worker_library name header)
    # Looked up at every configure, so that a change of prefix takes effect.
    find_path(include_folder ${header} PATHS ${TRAINYARD_WORKER_PREFIX} ${TRAINYARD_HEADER_PREFIX}
        PATH_SUFFIXES include NO_DEFAULT_PATH NO_CACHE)
    set(files "")
    foreach(library IN LISTS ARGN)
        set(found "")
        foreach(prefix IN LISTS TRAINYARD_WORKER_PREFIX)
            # pip's pyarrow has only versioned file names.
            file(GLOB candidates ${prefix}/lib/lib${library}.so ${prefix}/lib${library}.so.*)
            list(APPEND found ${candidates})
        endforeach()
        if(NOT found OR NOT include_folder)
            return()
        endif()
        list(GET found 0 file)
        list(APPEND files ${file})
    endforeach()
    cmake_path(GET file PARENT_PATH library_folder)
    add_library(Workers::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(Workers::${name} INTERFACE ${include_folder})
    target_link_libraries(Workers::${name} INTERFACE ${files})
    target_link_directories(Workers::${name} INTERFACE ${library_folder})
    # An RPATH, unlike a RUNPATH, wins over the LD_LIBRARY_PATH that a step inherits from its caller.
    target_link_options(Workers::${name} INTERFACE LINKER:--disable-new-dtags)
endfunction()

trainyard_worker_library(Torch ATen/ATen.h torch_cpu c10)
trainyard_worker_library(Parquet parquet/arrow/reader.h parquet arrow)
trainyard_worker_library(DuckDB duckdb.h duckdb)
trainyard_worker_library(XGBoost xgboost/c_api.h xgboost)
trainyard_worker_library(LightGBM LightGBM/c_api.h _lightgbm)
# ONNX files are also read and written with protozero.
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp)
if(PROTOZERO_INCLUDE_DIR)
    trainyard_worker_library(OnnxRuntime onnxruntime/core/session/onnxruntime_cxx_api.h onnxruntime)
endif()
trainyard_worker_library(Cuda ATen/cuda/CUDAGraph.h torch_cuda c10_cuda)

if(NOT TARGET Workers::Torch OR NOT TARGET Workers::Parquet)
    message(FATAL_ERROR "libtorch or Parquet is not in TRAINYARD_WORKER_PREFIX (${TRAINYARD_WORKER_PREFIX})")
endif()
get_target_property(torch_headers Workers::Torch INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(Workers::Torch INTERFACE ${torch_headers}/torch/csrc/api/include)

if(TARGET Workers::Cuda)
    # conda keeps CUDA in targets/, and pip in nvidia/ beside torch/. A toolkit of the system's comes last.
    set(cuda_folders "")
    foreach(prefix IN LISTS TRAINYARD_WORKER_PREFIX)
        file(GLOB found ${prefix}/targets/* ${prefix}/../nvidia/*)
        list(APPEND cuda_folders ${prefix} ${found})
    endforeach()
    foreach(header cuda_runtime_api.h crt/host_defines.h cublas_v2.h cusolverDn.h cusparse.h nccl.h)
        unset(folder)
        find_path(folder ${header} HINTS ${cuda_folders} PATHS ENV CUDA_HOME /usr/local/cuda
            PATH_SUFFIXES include NO_CACHE REQUIRED)
        target_include_directories(Workers::Cuda INTERFACE ${folder})
    endforeach()
endif()

find_library(STB_LIBRARY stb)
find_library(EXIF_LIBRARY exif)
find_library(TURBOJPEG_LIBRARY turbojpeg)
if(STB_LIBRARY AND EXIF_LIBRARY AND TURBOJPEG_LIBRARY)
    add_library(Workers::ImageDecoders INTERFACE IMPORTED GLOBAL)
    target_link_libraries(Workers::ImageDecoders INTERFACE ${STB_LIBRARY} ${EXIF_LIBRARY} ${TURBOJPEG_LIBRARY})
endif()

if(NOT TRAINYARD_WORKERS_ONLY)
    foreach(library DuckDB XGBoost LightGBM OnnxRuntime)
        if(NOT TARGET Workers::${library})
            message(FATAL_ERROR "${library} is not in TRAINYARD_WORKER_PREFIX (${TRAINYARD_WORKER_PREFIX}). "
                "`packaging/setup.sh build programs` installs it.")
        endif()
    endforeach()
    if(NOT TARGET Workers::ImageDecoders)
        message(FATAL_ERROR "stb, libexif or libjpeg-turbo is not installed; see packaging/apt-build.txt.")
    endif()
endif()
