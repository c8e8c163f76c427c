# Charts as data, and every printed format.
add_core_library(render plain
    plot/chart.cpp
    plot/comparison_chart.cpp
    plot/presentation.cpp
    plot/series_style.cpp
    plot/ticks.cpp
    text/arms_report.cpp
    text/best_report.cpp
    text/comparison_digest.cpp
    text/comparison_report.cpp
    text/comparison_tables.cpp
    text/evals_report.cpp
    text/fix_report.cpp
    text/fronts_report.cpp
    text/github_annotations.cpp
    text/history_report.cpp
    text/lint_prose.cpp
    text/lint_report.cpp
    text/matrix_report.cpp
    text/own_output.cpp
    text/points_report.cpp
    text/prose.cpp
    text/prose_html.cpp
    text/rule_manual.cpp
    text/sarif.cpp
    text/table.cpp
)
target_link_libraries(sweepscope_render PUBLIC sweepscope_analysis)
