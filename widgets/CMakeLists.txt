find_package(QCustomPlotQt6 REQUIRED)

trainyard_precompiled_header(widgets LINK Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 HEADERS <QtWidgets>)

trainyard_library(widgets PRECOMPILED widgets
    SOURCES
        charts/chart.cpp charts/chart_board.cpp charts/chart_grid.cpp charts/chart_plan.cpp charts/legend_painting.cpp
        charts/live_chart.cpp charts/plot.cpp charts/trace.cpp charts/trace_painting.cpp
        common/controls.cpp common/engine_link.cpp common/saving.cpp common/text.cpp common/text_table.cpp
        compute/compute_page.cpp compute/host_panel.cpp compute/settings_form.cpp
        editor/canvas.cpp editor/canvas_commands.cpp editor/canvas_wiring.cpp editor/column_source.cpp
        editor/draft.cpp editor/editor_actions.cpp editor/editor_tab.cpp editor/field_editor.cpp editor/sql_highlighter.cpp
        editor/field_text.cpp editor/inspector.cpp editor/parameter_dialog.cpp editor/pipeline_document.cpp
        editor/pipelines_page.cpp editor/problem_list.cpp editor/run_session.cpp editor/step_picker.cpp
        editor/welcome_page.cpp
        graph/auto_layout.cpp graph/frame_item.cpp graph/graph_scene.cpp graph/graph_view.cpp graph/minimap.cpp
        graph/node_item.cpp graph/node_status.cpp graph/wire_item.cpp
        preview/artifact_view.cpp preview/evaluation_view.cpp preview/table_preview.cpp
        registry/models_page.cpp
        runs/gantt_view.cpp runs/log_lines.cpp runs/log_view.cpp runs/run_artifacts.cpp runs/run_comparison.cpp
        runs/run_detail.cpp runs/run_dialogs.cpp runs/run_heading.cpp runs/run_list.cpp runs/run_table_model.cpp
        runs/moment_panel.cpp runs/rank_timeline.cpp runs/run_watch.cpp runs/runs_page.cpp runs/step_panel.cpp runs/values_view.cpp
        shell/main_window.cpp shell/notifier.cpp
        theme/theme.cpp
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
