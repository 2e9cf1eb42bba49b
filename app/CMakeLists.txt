add_custom_target(programs)

function(trainyard_program name main)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_dependencies(programs ${name})
endfunction()

trainyard_program(trainyard-agent agent_main.cpp trainyard_agent)
# The agent must run on any host that has a C library.
target_link_options(trainyard-agent PRIVATE -static-libstdc++ -static-libgcc)

trainyard_program(trainyard-model model_main.cpp trainyard_models)
trainyard_program(trainyard-component component_main.cpp trainyard_components)
if(TARGET trainyard_serving)
    trainyard_program(trainyard-endpoint endpoint_main.cpp trainyard_serving)
    # The guard also runs inside users' images, whatever libraries they have. So it is static, which rules the
    # sanitizers out, and it links none of the project's libraries.
    trainyard_program(trainyard-guard guard_main.cpp)
    target_sources(trainyard-guard PRIVATE ${PROJECT_SOURCE_DIR}/core/guard/port_guard.cpp)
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

trainyard_program(trainyard-engine engine_main.cpp trainyard_api_server)
trainyard_program(trainyard cli_main.cpp trainyard_cli)
trainyard_program(trainyard-workbench workbench_main.cpp trainyard_widgets)
