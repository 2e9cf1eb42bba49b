# Imported targets for the workers' libraries. Only the workers link them: the prefix has its own, newer C++
# runtime, which must stay out of the Qt programs.

trainyard_prefix(TRAINYARD_WORKER_PREFIX workers
    "Prefixes with libtorch, Parquet and DuckDB: a conda environment, or pip's torch and pyarrow folders")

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

if(NOT TARGET Workers::Torch OR NOT TARGET Workers::Parquet)
    message(FATAL_ERROR "libtorch or Parquet is not in TRAINYARD_WORKER_PREFIX (${TRAINYARD_WORKER_PREFIX})")
endif()
get_target_property(torch_headers Workers::Torch INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(Workers::Torch INTERFACE ${torch_headers}/torch/csrc/api/include)

if(NOT TARGET Workers::DuckDB AND NOT TRAINYARD_WORKERS_ONLY)
    message(FATAL_ERROR "DuckDB is not in TRAINYARD_WORKER_PREFIX (${TRAINYARD_WORKER_PREFIX})")
endif()
