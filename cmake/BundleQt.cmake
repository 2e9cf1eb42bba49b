# Run by CPack on the staged files. The .deb depends on Debian's Qt; the archive carries its own.

if(CPACK_GENERATOR STREQUAL "TGZ")
    execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../packaging/bundle.sh system
        ${CPACK_TEMPORARY_DIRECTORY} ${CPACK_TRAINYARD_QT_ROOT} COMMAND_ERROR_IS_FATAL ANY)
endif()
