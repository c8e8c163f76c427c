# GitHub and the InferenceX API.
add_core_library(remote qt
    address.cpp
    artifact_choice.cpp
    artifact_contents.cpp
    cache.cpp
    downloads.cpp
    fetch.cpp
    fetched_folder.cpp
    git_mirror.cpp
    github.cpp
    http_client.cpp
    inferencex_api.cpp
    published_evals.cpp
    run_evals.cpp
    run_fetch.cpp
    run_finder.cpp
    services.cpp
    web_api.cpp
)
target_link_libraries(sweepscope_remote PUBLIC sweepscope_sources PRIVATE Qt6::Network QCoro6::Core QCoro6::Network)
# Within a unity file, GCC takes it for a header that lets its own types out.
set_property(SOURCE http_client.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
