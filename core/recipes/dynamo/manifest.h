#pragma once

#include "core/recipes/scripts/scripts.h"

namespace sweepscope {

/// A file of Kubernetes resources.
struct Manifest {
    TextFilePtr file;
    std::vector<yaml::NodePtr> resources;

    std::vector<const yaml::Node*> ofKind(std::string_view kind) const;
};

/// The manifests of one folder, whose ConfigMaps the first may use.
using ManifestFolder = std::vector<const Manifest*>;

/// The entries of the ConfigMap with this name.
Scripts::Variables configMapNamed(const std::string& name, const ManifestFolder& folder, Scripts& scripts);

/// Adds the variables of an `env` list. One that comes from a secret or a field is unknown.
void addEnvironment(const ManifestFolder& folder, const yaml::Node& list, Scripts& scripts,
                    Scripts::Variables& variables);

/// What a container's command and args would start. Its own variables lie over those of `start`.
Outcome<Launches> followContainer(const ManifestFolder& folder, const yaml::Node& container, Scripts::Start start,
                                  Scripts& scripts);

} // namespace sweepscope
