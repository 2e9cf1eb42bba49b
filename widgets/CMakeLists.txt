find_package(QCustomPlotQt6 REQUIRED)
# QScintilla has no CMake package. Its headers lie among Qt's.
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

trainyard_precompiled_header(widgets LINK Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 HEADERS <QtWidgets>)

# A folder of the window may use the kit, and the folders above it that it names.
function(trainyard_widgets folder)
    list(TRANSFORM ARGN PREPEND trainyard_widgets_ OUTPUT_VARIABLE used)
    trainyard_library(widgets_${folder} FOLDER ${folder} PRECOMPILED widgets LINK ${used})
    set_target_properties(trainyard_widgets_${folder} PROPERTIES AUTOMOC ON)
endfunction()

trainyard_widgets(kit)
target_link_libraries(trainyard_widgets_kit PUBLIC trainyard_client trainyard_editing trainyard_trigger_kinds
    Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 ${QSCINTILLA_LIBRARY})
trainyard_widgets(charts kit)
trainyard_widgets(graph kit)
trainyard_widgets(preview charts)
trainyard_widgets(tuning charts graph)
trainyard_widgets(comparison charts graph)
trainyard_widgets(media charts)
trainyard_widgets(boards tuning)
trainyard_widgets(compute charts)
trainyard_widgets(runs boards compute media preview)
trainyard_widgets(editor runs)
target_link_libraries(trainyard_widgets_editor PRIVATE trainyard_own_python)
trainyard_widgets(registry comparison preview)
trainyard_widgets(endpoints comparison)
trainyard_widgets(triggers kit)
trainyard_widgets(shell compute editor endpoints registry triggers)
# Only the library: its compile definitions would not match those of the precompiled header.
target_link_libraries(trainyard_widgets_shell PRIVATE $<LINK_ONLY:Qt6::DBus>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
# Adding a file changes its folder's time. CONFIGURE_DEPENDS would leave the build always with work to do.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources}/icons ${resources}/templates ${resources}/samples)
file(GLOB_RECURSE shipped ${resources}/*.svg ${resources}/*.yaml ${resources}/*.csv ${resources}/*.qss
    ${resources}/samples/*.gz ${resources}/samples/*.py ${resources}/samples/*.txt)
qt_add_resources(trainyard_widgets_kit shipped PREFIX / BASE ${resources} FILES ${shipped})

# Qt's own CMake functions for this come only with all of Qt's tools.
find_program(LRELEASE_PROGRAM lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
file(GLOB catalogues ${PROJECT_SOURCE_DIR}/translations/*.ts)
foreach(catalogue IN LISTS catalogues)
    cmake_path(GET catalogue STEM name)
    add_custom_command(OUTPUT ${name}.qm DEPENDS ${catalogue}
        COMMAND ${LRELEASE_PROGRAM} -silent ${catalogue} -qm ${name}.qm VERBATIM)
    list(APPEND compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
endforeach()
qt_add_resources(trainyard_widgets_kit translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
