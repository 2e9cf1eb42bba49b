# The agent runs on other machines and inside users' images, so a compiler of conda-forge's builds it against
# glibc 2.28.

trainyard_prefix(TRAINYARD_AGENT_TOOLCHAIN "conda;toolchain" "Prefix with the compiler for the agent")
set(compiler ${TRAINYARD_AGENT_TOOLCHAIN}/bin/${CMAKE_SYSTEM_PROCESSOR}-conda-linux-gnu-g++)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/portable)

# The agent uses newer system calls where the kernel has them, and that toolchain's headers do not.
file(MAKE_DIRECTORY ${folder}/kernel)
foreach(part asm asm-generic linux)
    unset(parent)
    find_path(parent ${part}/errno.h NO_CACHE REQUIRED)
    file(CREATE_LINK ${parent}/${part} ${folder}/kernel/${part} SYMBOLIC)
endforeach()

set(objects "")
foreach(part base protocol python agent)
    get_target_property(sources trainyard_${part} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(TRANSFORM sources REPLACE "^.*/core/(.+)" "#include \"\\1\"\n")
    string(JOIN "" text ${sources})
    file(CONFIGURE OUTPUT ${folder}/${part}.cpp CONTENT "${text}" @ONLY)
    add_custom_command(OUTPUT ${folder}/${part}.o DEPFILE ${folder}/${part}.d DEPENDS ${folder}/${part}.cpp
        COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler} -std=c++20 -O2 -DNDEBUG -fPIE -ffunction-sections
            -I${PROJECT_SOURCE_DIR}/core -isystem ${TRAINYARD_HEADER_PREFIX}/include -isystem ${folder}/kernel
            -isystem ${PROJECT_BINARY_DIR}/core/workers/agent/nvml -MD -MF ${folder}/${part}.d
            -c ${folder}/${part}.cpp -o ${folder}/${part}.o
        VERBATIM)
    list(APPEND objects ${folder}/${part}.o)
endforeach()

set(agent ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/trainyard-agent)
add_custom_command(OUTPUT ${agent} DEPENDS ${objects} agent_main.cpp
    COMMAND ${compiler} -std=c++20 -O2 -I${PROJECT_SOURCE_DIR}/core ${CMAKE_CURRENT_SOURCE_DIR}/agent_main.cpp ${objects}
        -o ${agent}.new -pthread -ldl -static-libstdc++ -static-libgcc -Wl,--gc-sections -s
    # That compiler points every program at its own prefix.
    COMMAND patchelf --remove-rpath ${agent}.new
    COMMAND ${CMAKE_COMMAND} -E rename ${agent}.new ${agent}
    VERBATIM)
add_custom_target(portable-agent ALL DEPENDS ${agent})
add_dependencies(programs portable-agent)
# Its sources are still checked as those of a library.
set_target_properties(trainyard_agent PROPERTIES EXCLUDE_FROM_ALL ON)
