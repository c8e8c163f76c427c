# The review of a pull request.
add_core_library(review qt
    judging.cpp
    point_change.cpp
    recipe_change.cpp
    review.cpp
    review_report.cpp
    reviewing.cpp
    sign_off/changelog_checks.cpp
    sign_off/checklist.cpp
    sign_off/code_owners.cpp
    sign_off/dashboard_curves.cpp
    sign_off/discussion_checks.cpp
    sign_off/eval_checks.cpp
    sign_off/evidence.cpp
    sign_off/front_checks.cpp
    sign_off/human_checks.cpp
    sign_off/recipe_checks.cpp
    sign_off/retirement_check.cpp
    sign_off/rule_evidence.cpp
    sign_off/run_checks.cpp
    sign_off/software_checks.cpp
    sign_off/speculation_checks.cpp
    sign_off/submission.cpp
    surroundings.cpp
)
target_link_libraries(sweepscope_review PUBLIC sweepscope_publish sweepscope_remote PRIVATE Qt6::Network QCoro6::Core)
