# A GPU host has the header in its CUDA toolkit. It gets a folder of its own, so that nothing else of that
# prefix is on the include path.
find_file(TRAINYARD_NVML_HEADER nvml.h PATHS /usr/local/cuda/include ENV CUDA_HOME PATH_SUFFIXES include)
if(NOT TRAINYARD_NVML_HEADER)
    trainyard_prefix(TRAINYARD_NVML_PREFIX "conda;nvml" "Prefix that holds nvml.h")
    file(GLOB_RECURSE TRAINYARD_NVML_HEADER ${TRAINYARD_NVML_PREFIX}/nvml.h)
    list(GET TRAINYARD_NVML_HEADER 0 TRAINYARD_NVML_HEADER)
endif()
configure_file(${TRAINYARD_NVML_HEADER} nvml/nvml.h COPYONLY)
add_library(trainyard_nvml_header INTERFACE)
target_include_directories(trainyard_nvml_header SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/nvml)

trainyard_library(agent PRECOMPILED standard
    LINK trainyard_python
    PRIVATE_LINK trainyard_nvml_header Threads::Threads ${CMAKE_DL_LIBS})
