#pragma once

#include "core/model/location.h"
#include "core/support/shell/sources.h"

#include <map>

namespace sweepscope {

enum class EngineRole : std::uint8_t { Prefill, Decode, Aggregated };

std::string_view name(EngineRole role);
/// "decode.max-num-seqs"
std::string keyOf(EngineRole role, std::string_view flag);

/// One spelling for a dotted key: dashes, long names, and one name for what the engines call differently.
/// The names of environment variables, which follow "env.", stay as they are.
std::string canonicalKey(std::string_view key);

/// Everything that a recipe, script or command line writes, under canonical dotted keys such as
/// "benchmark.use-chat-template", "decode.speculative-config.method" and "prefill.env.NCCL_DEBUG".
struct Written {
    using Locations = std::map<std::string, Location, std::less<>>;

    Locations values;
    /// The mappings and commands that hold them. A command's `valuePosition` is that of its first flag.
    Locations sections;
    /// Sections that may hold more than could be read, so that no default can be assumed in them.
    Locations gaps;

    /// What is written; else the fallback, placed at the nearest section. Unresolved, if that section has a gap.
    /// Nothing if not even the key's first section exists.
    std::optional<Location> effective(std::string_view key, std::string_view fallback) const;
    std::optional<Location> find(std::string_view key) const;

    /// Adds the entry under `key`, with all that it nests, JSON inside strings included.
    void addYaml(const std::string& key, const TextFilePtr& file, const yaml::Entry& entry);
    /// Adds a flag or variable of a command. `at` says where its name stands.
    void addValue(const std::string& key, Location at, const shell::Text& value, const shell::Sources& sources);
    /// Adds the YAML or JSON mapping in `text` below `key`. Returns false if it is none.
    bool addMapping(const std::string& key, const shell::Text& text, const shell::Sources& sources);

    /// Adds all that `other` has, where this has nothing.
    void add(Written other);
    /// For the settings of one server: the same, filed under this role.
    Written inRole(EngineRole role) const;
};

/// A YAML scalar, with each character traced back through quotes and folding to its place in the file.
/// `start` is the offset of the file among several.
shell::Text tracedText(const TextFile& file, const yaml::Node& scalar, std::size_t start = 0);

Location locationAt(std::size_t offset, const shell::Sources& sources, std::string setting);

} // namespace sweepscope
