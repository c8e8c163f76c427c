#pragma once

#include "core/recipes/dynamo/manifest.h"
#include "core/recipes/sweep.h"

namespace sweepscope {

/// The workers of a DynamoGraphDeployment, of either version, as an arm whose one recipe has no client yet and is not
/// measured.
Arm readDeployment(const yaml::Node& deployment, const ManifestFolder& folder, Scripts& scripts);

} // namespace sweepscope
