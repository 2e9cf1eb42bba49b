add_custom_target(programs)

function(trainyard_program name main)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_dependencies(programs ${name})
endfunction()

if(TRAINYARD_PORTABLE_AGENT)
    include(${PROJECT_SOURCE_DIR}/cmake/PortableAgent.cmake)
else()
    trainyard_program(trainyard-agent agent_main.cpp trainyard_agent)
    target_link_options(trainyard-agent PRIVATE -static-libstdc++ -static-libgcc)
endif()

trainyard_program(trainyard-model model_main.cpp trainyard_auto trainyard_export trainyard_cuda)
if(TARGET Workers::Cuda)
    file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    file(CREATE_LINK trainyard-model ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/trainyard-model-cuda SYMBOLIC)
endif()
trainyard_program(trainyard-component component_main.cpp trainyard_kfp)
if(TARGET trainyard_serving)
    trainyard_program(trainyard-endpoint endpoint_main.cpp trainyard_serving)
    # The guard also runs inside users' images, whatever libraries they have. So it is static, which rules the
    # sanitizers out, and it links none of the project's libraries.
    trainyard_program(trainyard-guard guard_main.cpp)
    target_sources(trainyard-guard PRIVATE ${PROJECT_SOURCE_DIR}/core/workers/guard/port_guard.cpp)
    target_include_directories(trainyard-guard PRIVATE ${PROJECT_SOURCE_DIR}/core)
    target_compile_options(trainyard-guard PRIVATE -fno-sanitize=all)
    target_link_options(trainyard-guard PRIVATE -static-pie -fno-sanitize=all)
    add_dependencies(trainyard-endpoint trainyard-guard)
endif()
if(TARGET trainyard_tables)
    trainyard_program(trainyard-table table_main.cpp trainyard_tables)
endif()

if(TRAINYARD_WORKERS_ONLY)
    return()
endif()

# Copies the program NAME of packaging/conda-LIST.txt to beside Trainyard's own, which look for it there. On a
# target, its libraries are one folder up.
function(trainyard_bring list name copy)
    string(TOUPPER TRAINYARD_${list}_PREFIX prefix)
    trainyard_prefix(${prefix} "conda;${list}" "Prefix that holds ${name}")
    set(file ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${copy})
    if(${${prefix}}/.complete IS_NEWER_THAN ${file})
        file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
        execute_process(COMMAND patchelf --set-rpath ${${prefix}}/lib:$ORIGIN/../lib --output ${file}
            ${${prefix}}/bin/${name} COMMAND_ERROR_IS_FATAL ANY)
        file(CHMOD ${file} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
            WORLD_EXECUTE)
    endif()
endfunction()

trainyard_bring(micromamba micromamba trainyard-micromamba)
trainyard_bring(spy py-spy py-spy)
trainyard_bring(uv uv trainyard-uv)

trainyard_program(trainyard-engine engine_main.cpp trainyard_server)
trainyard_program(trainyard cli_main.cpp trainyard_cli)
trainyard_program(trainyard-workbench workbench_main.cpp trainyard_widgets_shell)
# The window finds the manual where it is installed, relative to the program.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../share/doc/trainyard)
foreach(part docs README.md CONTRIBUTING.md)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../share/doc/trainyard/${part} SYMBOLIC)
endforeach()
