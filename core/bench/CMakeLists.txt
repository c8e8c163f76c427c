# Local runs. Plans, the load generator and the simulated engine need no Qt.
add_core_library(load plain
    loadgen/calibration.cpp
    loadgen/event_loop.cpp
    loadgen/generator.cpp
    loadgen/http.cpp
    loadgen/measurement.cpp
    loadgen/prometheus.cpp
    loadgen/prompt_maker.cpp
    loadgen/replay.cpp
    loadgen/reply.cpp
    loadgen/request_style.cpp
    loadgen/server_facts.cpp
    loadgen/speculation.cpp
    loadgen/sse.cpp
    loadgen/transfer.cpp
    plan/arm_reader.cpp
    plan/load_reader.cpp
    plan/placeholders.cpp
    plan/plan.cpp
    plan/plan_editing.cpp
    plan/plan_reader.cpp
    plan/private_values.cpp
    plan/secrets.cpp
    plan/section.cpp
    simulator/batcher.cpp
    simulator/completion.cpp
    simulator/server.cpp
)
target_include_directories(sweepscope_load SYSTEM PRIVATE ${LIBEVENT_INCLUDE_DIR})
target_link_libraries(sweepscope_load
    PUBLIC sweepscope_lint sweepscope_readers
    PRIVATE CURL::libcurl simdjson::simdjson ${LIBEVENT_LIBRARY})

add_core_library(bench qt
    draft/carried_plan.cpp
    draft/draft.cpp
    draft/from_point.cpp
    draft/from_recipe.cpp
    runner/arm_run.cpp
    runner/arm_server.cpp
    runner/built_in_client.cpp
    runner/child_process.cpp
    runner/client_result.cpp
    runner/gate.cpp
    runner/log_tail.cpp
    runner/plan_preview.cpp
    runner/prepared_run.cpp
    runner/records.cpp
    runner/run_context.cpp
    runner/run_folder.cpp
    runner/runner.cpp
    runner/schedule.cpp
    runner/time_left.cpp
    runner/vllm_shape.cpp
    runner/worker.cpp
    slurm/batch_script.cpp
    slurm/job_list.cpp
    slurm/log_follower.cpp
    slurm/queue.cpp
    slurm/slurm_run.cpp
)
target_link_libraries(sweepscope_bench PUBLIC sweepscope_sources sweepscope_load PRIVATE Qt6::Concurrent QCoro6::Core)
