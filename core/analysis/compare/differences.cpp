#include "core/analysis/compare/differences.h"

#include "core/analysis/failed_jobs.h"
#include "core/analysis/recipe_join.h"
#include "core/curves/repeats.h"
#include "core/model/field.h"
#include "core/model/recorded.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

using Kind = SetupDifference::Kind;
using Setup = std::map<std::pair<Kind, std::string>, std::string>;

Kind kindOfSetting(std::string_view name)
{
    if (isOneOf(name, {"version", "git_commit", "build_commit"})) {
        return Kind::Version;
    }
    if (name == "recipe_fingerprint") {
        return Kind::Recipe;
    }
    return isClientSetting(name) ? Kind::Client : Kind::Launch;
}

void addRecipe(const Recipe& recipe, Setup& setup)
{
    for (const MeasuredInfo& row : allMeasured()) {
        if (const Effective* effective = recipe.known(row.setting)) {
            setup[{Kind::Recipe, std::string(row.label)}] = effective->value;
        }
    }
    for (const auto& [key, location] : recipe.written.values) {
        if (!isMeasuredKey(key) && !namesASecret(key) && key != "name") {
            setup[{Kind::Recipe, key}] = shortened(location.value, 200);
        }
    }
}

Setup setupOf(const Point& run, bool withRecipe)
{
    Setup setup;
    setup[{Kind::Version, "image"}] = recordedValue(run, Recorded::Image);
    std::vector<Field> fields{Metric::Gpus, Metric::DraftDepth, Attribute::Bucket};
    std::ranges::copy_if(allLabels(), std::back_inserter(fields), [](Label label) {
        // A pair's workloads and places are told elsewhere.
        return info(label).role != LabelRole::Nothing &&
               !isAmong(label, std::array{Label::Scenario, Label::Dataset, Label::Folder});
    });
    for (const Tag& tag : run.tags) {
        if (tag.isTelling() && (tag.kind == Tag::Kind::User || tag.kind == Tag::Kind::Field)) {
            fields.emplace_back(TagKey{tag.key});
        }
    }
    for (const Field field : fields) {
        setup[{Kind::Setup, std::string(name(field))}] = textOf(run, field);
    }
    for (const Field field : std::initializer_list<Field>{Label::Dataset, Metric::Concurrency, Metric::RequestRate}) {
        setup[{Kind::Client, std::string(name(field))}] = textOf(run, field);
    }
    setup[{Kind::Client, "tool"}] = recordedValue(run, Recorded::Tool);
    for (const Setting& setting : run.settings) {
        setup[{kindOfSetting(setting.name.text()), setting.name.text()}] = setting.value.text();
    }
    if (withRecipe) {
        addRecipe(*run.join->recipe, setup);
    }
    return setup;
}

/// As most pairs are; this is far quicker to tell than how they differ.
bool areSetUpAlike(const Point& left, const Point& right)
{
    const auto agreeIn = [&](Label label) {
        return info(label).role == LabelRole::Nothing || left.label(label) == right.label(label);
    };
    return recordAlike(left, right) && left.bucket == right.bucket && left.tags == right.tags &&
           loadOf(left) == loadOf(right) && left.figures[Metric::Gpus] == right.figures[Metric::Gpus] &&
           left.figures[Metric::DraftDepth] == right.figures[Metric::DraftDepth] &&
           std::ranges::all_of(allLabels(), agreeIn);
}

} // namespace

std::string_view name(SetupDifference::Kind kind)
{
    constexpr std::array names{"version", "set-up", "launch", "recipe", "client"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<SetupDifference> differencesOf(const PairList& pairs)
{
    std::map<std::tuple<bool, Kind, std::string, std::string, std::string>, std::size_t> counts;
    for (const Pair* pair : pairs) {
        const Point& left = *pair->base.front();
        const Point& right = *pair->candidate.front();
        // A job's name says too little to differ in anything.
        if (isFailedJob(left) || isFailedJob(right)) {
            continue;
        }
        const bool withRecipes = left.join && right.join && left.join->recipe != nullptr &&
                                 right.join->recipe != nullptr && left.join->recipe != right.join->recipe;
        if (!withRecipes && areSetUpAlike(left, right)) {
            continue;
        }
        Setup base = setupOf(left, withRecipes);
        Setup candidate = setupOf(right, withRecipes);
        for (const auto& [key, value] : candidate) {
            base.try_emplace(key);
        }
        // A snapshot keeps no tuning, which is not the same as a recipe without any.
        const bool hasBothTunings =
            withRecipes && left.join->recipe->written.values.empty() == right.join->recipe->written.values.empty();
        for (const auto& [key, before] : base) {
            const std::string after = candidate[key];
            const bool isOneSided = before.empty() || after.empty();
            if (before != after && (!isOneSided || key.first != Kind::Recipe || hasBothTunings)) {
                ++counts[{isOneSided, key.first, key.second, before, after}];
            }
        }
    }
    std::vector<SetupDifference> differences;
    differences.reserve(counts.size());
    for (const auto& [key, count] : counts) {
        differences.push_back({std::get<1>(key), std::get<2>(key), std::get<3>(key), std::get<4>(key), count});
    }
    return differences;
}

std::vector<SetupDifference> differencesOf(const Point& base, const Point& candidate)
{
    const Pair pair{{&base}, {&candidate}};
    return differencesOf({&pair});
}

} // namespace sweepscope
