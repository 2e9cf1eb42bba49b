find_package(QCustomPlotQt6 REQUIRED)

trainyard_precompiled_header(widgets LINK Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 HEADERS <QtWidgets>)

trainyard_library(widgets PRECOMPILED widgets
    SOURCES
        charts/metric_chart.cpp charts/plot.cpp
        common/controls.cpp common/engine_link.cpp common/text.cpp
        compute/compute_page.cpp
        editor/canvas.cpp editor/canvas_commands.cpp editor/canvas_wiring.cpp editor/column_source.cpp
        editor/draft.cpp editor/editor_actions.cpp editor/editor_tab.cpp editor/field_editor.cpp editor/sql_highlighter.cpp
        editor/field_text.cpp editor/inspector.cpp editor/parameter_dialog.cpp editor/pipeline_document.cpp
        editor/pipelines_page.cpp editor/problem_list.cpp editor/run_session.cpp editor/step_picker.cpp
        editor/welcome_page.cpp
        graph/auto_layout.cpp graph/frame_item.cpp graph/graph_scene.cpp graph/graph_view.cpp graph/minimap.cpp
        graph/node_item.cpp graph/node_status.cpp graph/wire_item.cpp
        preview/artifact_view.cpp preview/evaluation_view.cpp preview/table_preview.cpp
        registry/models_page.cpp
        runs/log_view.cpp runs/run_watch.cpp runs/runs_page.cpp runs/step_panel.cpp
        shell/main_window.cpp
        theme/theme.cpp
    LINK trainyard_api_client trainyard_tasks Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
target_include_directories(trainyard_widgets PUBLIC .)
set_target_properties(trainyard_widgets PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
# Adding a file changes its folder's time. CONFIGURE_DEPENDS would leave the build always with work to do.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources}/icons ${resources}/templates ${resources}/samples)
file(GLOB_RECURSE shipped ${resources}/*.svg ${resources}/*.yaml ${resources}/*.csv ${resources}/*.qss)
qt_add_resources(trainyard_widgets shipped PREFIX / BASE ${resources} FILES ${shipped})
