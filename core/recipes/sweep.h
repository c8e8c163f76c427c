#pragma once

#include "core/recipes/labels/claim.h"
#include "core/recipes/recipe.h"
#include "core/support/problem.h"

namespace sweepscope {

/// What a master config says of one kind of worker. Results carry these labels, whatever ran.
struct RoleLabel {
    EngineRole role = EngineRole::Aggregated;
    Count workers;
    Count tp;
    Count ep;
    Count pp;
    Count pcp;
    /// 0 or 1
    Count dpAttention;

    double gpus() const { return static_cast<double>(workers.value) * tp.value * pp.value * pcp.value; }
};

/// A reference that leads nowhere.
struct Missing {
    Location reference;
    /// The path that it should lead to.
    std::string path;
    std::string reason;
};

/// Something that cannot be checked.
struct Omission {
    std::string what;
    /// A clause, to follow "as".
    std::string reason;

    bool operator==(const Omission&) const = default;
};

/// A search-space entry, by InferenceX's name for it: a deployment and the concurrencies that it is measured at.
struct Arm {
    Location at;
    /// The line that names its recipe; else `at`.
    Location reference;
    /// As listed, repeats included.
    std::vector<int> concurrencies;
    Location concurrenciesAt;
    /// How many request rates each concurrency is measured at.
    std::size_t rates = 1;
    std::vector<RoleLabel> labels;
    /// What its other labels say.
    std::vector<Claim> claims;
    /// What holds whichever recipe runs, such as the runner, or the checkpoint that a launcher picks.
    std::vector<Claim> given;
    std::string spec = "none";
    std::string offload;
    /// Its additional-settings, by name.
    std::map<std::string, Location, std::less<>> variables;
    std::optional<Location> routerVersion;
    /// Equal for arms that differ in nothing but their concurrencies.
    std::string identity;

    /// One for each variant that it selects, or for each point that a script runs; none if it could not be resolved.
    std::vector<Recipe> recipes;
    /// Each of its points must have exactly one of them.
    bool runsOneVariant = false;
    std::optional<Missing> missing;
    /// The recipes of its accuracy run, of which there must be one, and the line that names them.
    std::vector<std::string> evalVariants;
    std::optional<Location> evalReference;
    std::optional<Missing> missingEval;
    std::vector<Omission> omissions;

    std::size_t pointCount() const;
};

/// One curve. Recipes are compared within a block, never across blocks.
struct Block {
    /// "1k/1k", or the scenario.
    std::string name;
    std::optional<Count> isl;
    std::optional<Count> osl;
    bool isAgentic = false;
    /// Its recipe measures accuracy, and so has no points.
    bool isAccuracy = false;
    /// The request rate is a load here, like the concurrency, and may differ.
    bool sweepsRate = false;
    std::vector<Arm> arms;

    RecipeList recipes() const;
    /// Null for a recipe of another block.
    const Arm* armOf(const Recipe* recipe) const;
};

/// A key that a mapping has twice. The first value is dropped.
struct RepeatedKey {
    Location first;
    Location second;
    bool sameValue = false;
    bool acrossFiles = false;

    bool operator==(const RepeatedKey&) const = default;
};

/// Measured acceptance lengths of one model, draft method and thinking mode, by draft length.
struct GoldenCurve {
    std::map<int, Location> lengths;
};

/// What only a serving file has.
struct Serving {
    std::optional<Location> arms;
    bool hasEndpoint = false;
    /// Where it, or its scenario, names a dataset that must be in the lock.
    std::optional<Location> dataset;
    /// The lock's entry for that, if it has one.
    std::optional<Location> lockEntry;
    std::optional<Location> revision;
    std::optional<Location> sha256;
};

/// What InferenceX's checkout says of a sweep, outside its recipes.
struct SignOff {
    /// The checkout is InferenceX's own, and not another project's in its layout.
    bool isRequired = false;
    /// A file in docs/waiver names it.
    bool mayPatchEngine = false;
    /// The entries of the changelog that promise only to add points to it, each with its text as its value.
    std::vector<Location> appendOnly;
};

/// One top-level key of a master config, one serving file, or the loose recipes of one model on one hardware.
struct Sweep {
    std::string name;
    Location at;
    /// The file that resolving starts from.
    std::string origin;
    std::optional<Location> image;
    std::string model;
    std::string modelPrefix;
    std::string runner;
    std::string precision;
    std::string framework;
    bool isMultinode = false;
    std::vector<Block> blocks;

    std::vector<RepeatedKey> repeatedKeys;
    /// Its model's curves. Nothing if the tree has none for any model.
    std::optional<std::vector<GoldenCurve>> goldenCurves;
    std::optional<Serving> serving;
    SignOff signOff;
    /// Those that hold for all its arms.
    std::vector<Omission> omissions;

    /// Whether the file defines it or one of its recipes.
    bool uses(std::string_view path) const;
};

/// Something that is neither clean nor missing.
struct Unchecked {
    std::string sweep;
    std::string what;
    std::string reason;
    /// Null for a file that belongs to no sweep.
    const Sweep* of = nullptr;
    /// Those whose points it concerns.
    std::vector<const Arm*> arms = {};
    /// It is a file that may be a recipe, but was not understood.
    bool isUnknownFile = false;
};

struct RecipeTree {
    std::vector<Sweep> sweeps;
    /// The files that belong to no sweep, and were not understood.
    std::vector<Unchecked> unchecked;
    std::vector<Problem> problems;
    /// Every file that it was resolved from.
    std::vector<TextFilePtr> files;
};

/// For a recipe that no master config routes to.
Arm armFor(Recipe recipe);

/// "TP8 EP8 DPA" or "2P (TP4) + 1D (TP16 EP16)"
std::string describe(const std::vector<RoleLabel>& labels);

} // namespace sweepscope
