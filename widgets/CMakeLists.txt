find_package(QCustomPlotQt6 REQUIRED)

trainyard_precompiled_header(widgets LINK Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 HEADERS <QtWidgets>)

trainyard_sources(sources)
trainyard_library(widgets PRECOMPILED widgets
    SOURCES ${sources}
    LINK trainyard_api_client trainyard_tasks Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
target_include_directories(trainyard_widgets PUBLIC .)
# Only the library: its compile definitions would not match those of the precompiled header.
target_link_libraries(trainyard_widgets PRIVATE $<LINK_ONLY:Qt6::DBus>)
set_target_properties(trainyard_widgets PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
# Adding a file changes its folder's time. CONFIGURE_DEPENDS would leave the build always with work to do.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources}/icons ${resources}/templates ${resources}/samples)
file(GLOB_RECURSE shipped ${resources}/*.svg ${resources}/*.yaml ${resources}/*.csv ${resources}/*.qss)
qt_add_resources(trainyard_widgets shipped PREFIX / BASE ${resources} FILES ${shipped})

# Qt's own CMake functions for this come only with all of Qt's tools.
find_program(LRELEASE_PROGRAM lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
file(GLOB catalogues ${PROJECT_SOURCE_DIR}/translations/*.ts)
foreach(catalogue IN LISTS catalogues)
    cmake_path(GET catalogue STEM name)
    add_custom_command(OUTPUT ${name}.qm DEPENDS ${catalogue}
        COMMAND ${LRELEASE_PROGRAM} -silent ${catalogue} -qm ${name}.qm VERBATIM)
    list(APPEND compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
endforeach()
qt_add_resources(trainyard_widgets translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
