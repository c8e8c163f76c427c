# Points and findings, and the tables of metrics and labels.
add_core_library(model plain
    assignment.cpp
    canonical_names.cpp
    captions.cpp
    derive.cpp
    eval.cpp
    failure.cpp
    field.cpp
    finding.cpp
    hardware_table.cpp
    histogram.cpp
    image_name.cpp
    label.cpp
    label_pattern.cpp
    limit.cpp
    location.cpp
    metric.cpp
    point.cpp
    point_id.cpp
    recorded.cpp
    slo.cpp
    steering.cpp
    tag.cpp
    topology.cpp
    workload.cpp
)
target_link_libraries(sweepscope_model PUBLIC sweepscope_support)
