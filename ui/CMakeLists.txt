add_library(sweepscope_ui STATIC
    chart/axes_layer.cpp
    chart/break_badges.cpp
    chart/figure.cpp
    chart/image_export.cpp
    chart/label_placer.cpp
    chart/markers.cpp
    chart/panel_drawing.cpp
    chart/panel_labels.cpp
    chart/plot_frame.cpp
    chart/text_block.cpp
    lint/choice_html.cpp
    lint/code_view.cpp
    lint/editor_launch.cpp
    lint/fix_view.cpp
    lint/matrix_view.cpp
    lint/picker_bar.cpp
    lint/source_view.cpp
    lint/sweep_tree.cpp
    main_window.cpp
    menus/file_actions.cpp
    menus/help_menu.cpp
    menus/view_menu.cpp
    models/point_table_model.cpp
    pages/explore_page.cpp
    pages/lint_page.cpp
    pages/welcome_page.cpp
    state/explore_state.cpp
    state/recent_paths.cpp
    state/recipe_watcher.cpp
    state/workspace.cpp
    theme/appearance.cpp
    theme/flat_style.cpp
    theme/icons.cpp
    theme/theme.cpp
    widgets/chart_controls.cpp
    widgets/chart_html.cpp
    widgets/facet_panel.cpp
    widgets/flow_layout.cpp
    widgets/inspector.cpp
    widgets/legend_bar.cpp
    widgets/load_status.cpp
    widgets/page_tabs.cpp
    widgets/panel_grid.cpp
    widgets/panel_view.cpp
    widgets/plain_tree.cpp
    widgets/point_table.cpp
    widgets/read_off_table.cpp
    widgets/recipe_pane.cpp
    widgets/source_list.cpp
)
set_target_properties(sweepscope_ui PROPERTIES AUTOMOC ON)
# All public, so that every user of the precompiled header compiles with the same definitions.
target_link_libraries(sweepscope_ui
    PUBLIC sweepscope_sources Qt6::Widgets Qt6::Charts Qt6::Svg Qt6::Concurrent Qt6::DBus QCoro6::Core)
target_precompile_headers(sweepscope_ui PRIVATE pch.h)
