#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sweepscope {

/// What the heading of a column of accuracy says.
struct AccuracyHeading {
    /// As lm-eval names it; "accuracy" where no task is named.
    std::string task;
    /// As a Score has it.
    std::string metric;
    /// Empty if it is not stated.
    std::string shots;
    /// It is only a task's name, which may as well head a speed that was measured on that dataset.
    bool isBare = false;
};

/// The first well-known task that the words above a table name; "accuracy" if they name none.
std::string taskNamedIn(std::string_view text);

/// For "Accuracy", "GSM8K (5-shot)" or "mmlu_pro acc %"; nothing for "GSM8K tok/s".
std::optional<AccuracyHeading> accuracyHeadingOf(std::string_view text);

} // namespace sweepscope
