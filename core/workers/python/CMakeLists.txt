# The Python package and its lists of requirements are compiled in, so they go wherever a program is sent.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} hook/*.py trainyard/*.py
    requirements/*.txt)
add_custom_command(OUTPUT generated/python_files.inc DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/generated/python_files.inc
        -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)

trainyard_library(own_python WITHOUT "hook|trainyard|requirements" PRECOMPILED standard LINK trainyard_python)
target_sources(trainyard_own_python PRIVATE generated/python_files.inc)
target_include_directories(trainyard_own_python PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
