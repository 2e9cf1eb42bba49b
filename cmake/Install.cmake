# What is installed, and the packages. The programs share lib/trainyard, where they find each other.

# An earlier installation's libraries must not mix with these.
install(CODE [[file(REMOVE_RECURSE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/trainyard)]])
get_target_property(programs programs MANUALLY_ADDED_DEPENDENCIES)
list(TRANSFORM programs REPLACE portable-agent trainyard-agent)
foreach(program IN LISTS programs ITEMS py-spy trainyard-micromamba trainyard-uv)
    # As files, so that the workers keep the search path by which bundle.sh finds their libraries.
    install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/${program} DESTINATION lib/trainyard)
endforeach()
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])" CODE [[
    set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
    file(MAKE_DIRECTORY ${prefix}/bin ${prefix}/share/man/man1)
    file(CREATE_LINK ../lib/trainyard/trainyard ${prefix}/bin/trainyard SYMBOLIC)
    execute_process(COMMAND ${prefix}/bin/trainyard --manual
        OUTPUT_FILE ${prefix}/share/man/man1/trainyard.1 COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${source}/packaging/bundle.sh workers ${prefix} COMMAND_ERROR_IS_FATAL ANY)
]])

set(desktop packaging/desktop/io.trainyard.Trainyard)
install(FILES ${desktop}.desktop DESTINATION share/applications)
install(FILES ${desktop}.metainfo.xml DESTINATION share/metainfo)
install(FILES ${desktop}.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES packaging/completion/bash.sh DESTINATION share/bash-completion/completions RENAME trainyard)
install(FILES packaging/completion/_trainyard DESTINATION share/zsh/vendor-completions)
install(FILES packaging/completion/trainyard.fish DESTINATION share/fish/vendor_completions.d)
install(DIRECTORY resources/samples DESTINATION share/trainyard USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs DESTINATION share/doc/trainyard)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION share/doc/trainyard)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME trainyard)
set(CPACK_PACKAGE_FILE_NAME trainyard-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "Trainyard maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Workbench and engine for machine-learning pipelines")
set(CPACK_PACKAGE_DESCRIPTION "Builds pipelines, trains, compares and serves models on your own machines.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_THREADS 0)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/BundleQt.cmake)
set(CPACK_TRAINYARD_QT_ROOT ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/..)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "curl, fonts-dejavu-core, qt6-qpa-plugins, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "fonts-inter, fonts-wqy-microhei, openssh-client, qt6-translations-l10n")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "podman, rclone, trainyard-cuda")
include(CPack)
