#pragma once

#include "core/yaml/node.h"

namespace sweepscope {

/// A place in a recipe tree, and the value that holds there.
struct Location {
    /// Relative to the tree's root.
    std::string path;
    yaml::Position position;
    std::string setting;
    std::string value;
    /// The setting is not written: the position is that of the section where it would be.
    bool isDefault = false;
    std::string sourceLine;

    auto operator<=>(const Location&) const = default;
};

enum class EngineRole : std::uint8_t { Prefill, Decode, Aggregated };

/// One srt-slurm recipe, or one variant of it, as it would run.
class Recipe {
public:
    Recipe(std::string path, std::string variant, yaml::NodePtr root, std::shared_ptr<const std::string> text);

    /// The file's name, with the variant if there is one.
    std::string name() const;

    /// Whether it has the sections that settings are read from.
    bool isUnderstood() const;

    /// A setting of the sa-bench client, or its default. Nothing for other clients, whose defaults are not known.
    std::optional<Location> clientSetting(std::string_view key, std::string_view fallback) const;

    /// An engine flag, spelled with '-' here and either way in the file: from the first of `roles` that departs from
    /// `fallback`, if any does. Nothing if the recipe has none of the roles.
    std::optional<Location> engineSetting(std::initializer_list<EngineRole> roles, std::string_view key,
                                          std::string_view fallback) const;

private:
    const yaml::Entry* engineSection(EngineRole role) const;
    Location effective(const yaml::Entry& section, const yaml::Entry* written, std::string_view key,
                       std::string_view fallback) const;

    std::string m_path;
    std::string m_variant;
    yaml::NodePtr m_root;
    std::shared_ptr<const std::string> m_text;
};

} // namespace sweepscope
