#pragma once

#include "core/review/sign_off/submission.h"

#include <functional>

// The lint rules' findings as evidence.
namespace sweepscope::sign_off {

/// Nothing for a finding that does not bear on the check.
using Weighing = std::function<std::optional<State>(const Finding&, const SweepBlock&)>;

/// Fails from this severity up, unless it is waived. Any other finding is left to a person.
Weighing failingFrom(Severity severity);

/// Whether a fault that a bystander had before fails the check, or is only shown.
enum class OlderFaults : std::uint8_t { AreShown, Fail };

/// The findings of these rules on the curves under review, and which of the rules are turned off.
Evidence findingsOf(const Submission& submission, std::initializer_list<std::string_view> rules, const Weighing& weigh,
                    OlderFaults older = OlderFaults::AreShown);

/// Where a recipe is not read, or a setting whose key ends like this is worked out at run time, no finding proves
/// nothing.
void addUnread(const SweepBlock& curve, std::string_view keyEnd, Evidence& evidence);

/// "a.yaml:12"
std::string lineOf(const Location& at);

} // namespace sweepscope::sign_off
