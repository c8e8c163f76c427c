# The report for a pull request.
add_core_library(publish qt
    documents.cpp
    local_paths.cpp
    pr_report.cpp
    report_folder.cpp
    report_gathering.cpp
    run_tables.cpp
    view_command.cpp
)
target_link_libraries(sweepscope_publish PUBLIC sweepscope_sources)
# Within a unity file, GCC takes it for a header that lets its own types out.
set_property(SOURCE pr_report.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
