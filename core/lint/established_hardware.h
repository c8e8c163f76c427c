#pragma once

#include "core/recipes/labels/name_claims.h"
#include "core/support/lists.h"

namespace sweepscope {

/// InferenceX's rules on images and engines make an exception for hardware that is newer than this.
inline bool isEstablishedHardware(std::string_view runner)
{
    return isOneOf(hardwareIn(runner),
                   {"h100", "h200", "b200", "b300", "gb200", "gb300", "mi300x", "mi325x", "mi355x"});
}

} // namespace sweepscope
