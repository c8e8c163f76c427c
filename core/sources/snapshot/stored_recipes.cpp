#include "core/sources/snapshot/stored_recipes.h"

#include "core/lint/rule.h"
#include "core/support/digest.h"
#include "core/support/lists.h"

#include <fmt/ranges.h>

namespace sweepscope::snapshot {
namespace {

using json::Value;

constexpr Names<Severity, 3> severities{{"error", "warning", "note"}};
constexpr Names<Location::Basis, 4> bases{{"written", "default", "unresolved", "absent"}};
constexpr Names<Recipe::Kind, 4> recipeKinds{{"srt-slurm", "script", "serving", "manifest"}};
constexpr Names<Measured, 27> settingNames{{"client",
                                            "chat_template",
                                            "custom_tokenizer",
                                            "client_tokenizer_mode",
                                            "dataset",
                                            "isl",
                                            "osl",
                                            "range_ratio",
                                            "request_rate",
                                            "prompt_multiplier",
                                            "warmup_multiplier",
                                            "container",
                                            "dynamo_build",
                                            "engine_tokenizer_mode",
                                            "kv_cache_type",
                                            "prefix_caching",
                                            "numa_binding",
                                            "stream_interval",
                                            "speculation",
                                            "draft_length",
                                            "acceptance",
                                            "routing_simulation",
                                            "model_overrides",
                                            "request_extras",
                                            "server_template",
                                            "server_template_options",
                                            "relaxed_acceptance"}};
static_assert(settingNames.all.size() == static_cast<std::size_t>(Measured::RelaxedAcceptance) + 1);

void writeLocation(const Location& location, Output& out)
{
    out.text("path", location.file ? location.file->path() : "");
    out.raw().numbers("position",
                      {static_cast<double>(location.position.line), static_cast<double>(location.position.column)});
    out.text("setting", location.setting);
    out.text("value", location.value);
    out.text("basis", location.basis == Location::Basis::Written ? "" : bases(location.basis));
}

void writeRecipe(const Recipe& recipe, Output& out)
{
    json::Writer& writer = out.raw();
    writer.text("kind", recipeKinds(recipe.kind));
    out.text("path", recipe.file->path());
    out.text("variant", recipe.variant);
    writer.numbers("concurrencies", {recipe.concurrencies.begin(), recipe.concurrencies.end()});
    writer.beginObject("settings");
    for (const auto& [setting, effective] : recipe.settings) {
        writer.beginObject(settingNames(setting));
        out.text("effective", effective.value);
        writeLocation(effective.at, out);
        writer.end();
    }
    writer.end();
}

} // namespace

RecipeWriting::RecipeWriting(const LintReport& report, const PointList& points) : m_report(report)
{
    std::set<const Block*> joined;
    std::set<const Block*> faulted;
    for (const Point* point : points) {
        joined.insert(point->join ? point->join->block : nullptr);
    }
    std::set<std::string> faultedSweeps;
    for (const Finding& finding : report.findings) {
        faulted.insert(finding.curve);
        faultedSweeps.insert(finding.sweep);
    }
    for (const auto& tree : report.trees) {
        for (const Sweep& sweep : tree->recipes.sweeps) {
            const std::size_t before = m_blockIds.size();
            for (const Block& block : sweep.blocks) {
                if (joined.contains(&block) || faulted.contains(&block)) {
                    nameBlock(sweep, block, joined.contains(&block));
                }
            }
            if (m_blockIds.size() > before || faultedSweeps.contains(sweep.name)) {
                m_sweeps.push_back(&sweep);
            }
        }
    }
}

/// By what they are rather than by number, so that one more changes no other.
void RecipeWriting::nameBlock(const Sweep& sweep, const Block& block, bool withRecipes)
{
    const auto idOf = [this](const std::string& name) {
        return Digest::of(fmt::format("{} {}", name, m_uses[name]++));
    };
    const std::string& id = m_blockIds[&block] = idOf(fmt::format("{} {}", sweep.name, block.name));
    for (const Recipe* recipe : withRecipes ? block.recipes() : RecipeList()) {
        m_recipeIds[recipe] = idOf(fmt::format("{} {} {}", id, recipe->name(), recipe->concurrencies));
    }
}

std::vector<std::string> RecipeWriting::idsOf(const RecipeList& recipes) const
{
    std::vector<std::string> ids;
    for (const Recipe* recipe : recipes) {
        if (const auto found = m_recipeIds.find(recipe); found != m_recipeIds.end()) {
            ids.push_back(found->second);
        }
    }
    return ids;
}

void RecipeWriting::writeJoin(const RecipeJoin& join, Output& out) const
{
    out.raw().beginObject("recipe");
    out.text("block", join.block ? m_blockIds.at(join.block) : "");
    out.text("id", join.recipe ? m_recipeIds.at(join.recipe) : "");
    out.flag("other_image", join.hasOtherImage);
    out.texts("candidates", join.candidates);
    out.raw().end();
}

void RecipeWriting::writeBlock(const Block& block, Output& out) const
{
    json::Writer& writer = out.raw();
    writer.beginObject();
    writer.text("id", m_blockIds.at(&block));
    out.text("name", block.name);
    writer.beginArray("recipes");
    for (const Recipe* recipe : block.recipes()) {
        if (m_recipeIds.contains(recipe)) {
            writer.beginObject();
            writer.text("id", m_recipeIds.at(recipe));
            writeRecipe(*recipe, out);
            writer.end();
        }
    }
    writer.end();
    writer.end();
}

void RecipeWriting::writeFinding(const Finding& finding, Output& out) const
{
    json::Writer& writer = out.raw();
    writer.beginObject();
    writer.text("rule", finding.rule);
    writer.text("severity", severities(finding.severity));
    out.text("sweep", finding.sweep);
    out.text("block", finding.block);
    out.text("block_id", m_blockIds.contains(finding.curve) ? m_blockIds.at(finding.curve) : "");
    out.text("message", finding.message);
    out.flag("waived", finding.waiver.has_value());
    out.text("waiver", finding.waiver.value_or(""));
    writer.beginArray("locations");
    for (const Location& location : finding.locations) {
        writer.beginObject();
        writeLocation(location, out);
        writer.end();
    }
    writer.end();
    const std::vector<std::string> recipes = idsOf(finding.recipes);
    out.texts("recipes", recipes);
    writer.beginArray("differences");
    for (const Difference& difference : recipes.empty() ? std::span<const Difference>() : finding.differences) {
        writer.beginObject();
        out.text("subject", difference.subject);
        out.text("setting", difference.setting ? settingNames(*difference.setting) : "");
        out.text("key", difference.key);
        writer.text("severity", severities(difference.severity));
        writer.beginArray("sides");
        for (const Side& side : difference.sides) {
            writer.beginObject();
            out.text("value", side.value);
            out.texts("recipes", idsOf(side.recipes));
            writer.end();
        }
        writer.end();
        writer.end();
    }
    writer.end();
    writer.end();
}

void RecipeWriting::writeAll(Output& out) const
{
    json::Writer& writer = out.raw();
    writer.beginArray("sweeps");
    for (const Sweep* sweep : m_sweeps) {
        writer.beginObject();
        out.text("name", sweep->name);
        writeLocation(sweep->at, out);
        writer.beginArray("blocks");
        for (const Block& block : sweep->blocks) {
            if (m_blockIds.contains(&block)) {
                writeBlock(block, out);
            }
        }
        writer.end();
        writer.end();
    }
    writer.end();
    writer.beginArray("findings");
    for (const Finding& finding : m_report.findings) {
        writeFinding(finding, out);
    }
    writer.end();
    writer.beginArray("unchecked");
    for (const Unchecked& unchecked : m_report.unchecked) {
        if (isAmong(unchecked.of, m_sweeps)) {
            writer.beginObject();
            out.text("sweep", unchecked.sweep);
            out.text("what", unchecked.what);
            out.text("reason", unchecked.reason);
            writer.end();
        }
    }
    writer.end();
}

RecipeReading::RecipeReading(const Value& snapshot, const std::string& displayPath, std::vector<Problem>& problems)
{
    const auto tree = std::make_shared<LintedTree>();
    tree->source.tree = std::make_shared<MemoryTree>(std::map<std::string, std::string>());
    tree->snapshot = displayPath;
    const auto& stored = snapshot["sweeps"].children;
    std::vector<Sweep>& sweeps = tree->recipes.sweeps;
    std::ranges::transform(stored, std::back_inserter(sweeps), [this](const Value& sweep) { return sweepOf(sweep); });
    // Only now do the sweeps stay where they are.
    for (std::size_t s = 0; s < sweeps.size(); ++s) {
        for (std::size_t b = 0; b < sweeps[s].blocks.size(); ++b) {
            const Value& block = stored[s]["blocks"].children[b];
            m_blocks.emplace(block["id"].text, std::pair(&sweeps[s], &sweeps[s].blocks[b]));
            auto id = block["recipes"].children.begin();
            for (const Recipe* recipe : sweeps[s].blocks[b].recipes()) {
                m_recipes.emplace((*id++)["id"].text, recipe);
            }
        }
    }
    for (const Value& each : snapshot["findings"].children) {
        if (auto finding = findingOf(each)) {
            finding->origin = tree.get();
            m_report.findings.push_back(std::move(*finding));
        } else {
            problems.push_back(
                {displayPath,
                 {},
                 fmt::format("a finding of '{}' has an unknown rule or severity, or no location", each["rule"].text)});
        }
    }
    for (const Value& each : snapshot["unchecked"].children) {
        const auto sweep = std::ranges::find(sweeps, each["sweep"].text, &Sweep::name);
        m_report.unchecked.push_back({std::string(each["sweep"].text), std::string(each["what"].text),
                                      std::string(each["reason"].text), sweep == sweeps.end() ? nullptr : &*sweep});
    }
    if (!sweeps.empty() || !m_report.findings.empty()) {
        m_report.trees.push_back(tree);
    }
}

Location RecipeReading::locationOf(const Value& stored)
{
    const std::string path(stored["path"].text);
    TextFilePtr& file = m_files[path];
    file = file ? file : std::make_shared<const TextFile>(path, "");
    const auto& numbers = stored["position"].numbers;
    const auto at = [&numbers](std::size_t i) {
        return i < numbers.size() ? std::max(asCount(numbers[i]).value_or(1), 1) : 1;
    };
    Location location =
        Location::named(file, {at(0), at(1)}, std::string(stored["setting"].text), std::string(stored["value"].text));
    location.basis = bases.named(stored["basis"].text).value_or(Location::Basis::Written);
    return location;
}

Recipe RecipeReading::recipeOf(const Value& stored)
{
    Recipe recipe;
    recipe.kind = recipeKinds.named(stored["kind"].text).value_or(Recipe::Kind::SrtSlurm);
    recipe.file = locationOf(stored).file;
    recipe.variant = stored["variant"].text;
    for (const double concurrency : stored["concurrencies"].numbers) {
        recipe.concurrencies.push_back(asCount(concurrency).value_or(0));
    }
    for (const Value& member : stored["settings"].children) {
        if (const auto setting = settingNames.named(member.key)) {
            recipe.settings[*setting] = {std::string(member["effective"].text), locationOf(member)};
        }
    }
    return recipe;
}

Sweep RecipeReading::sweepOf(const Value& stored)
{
    Sweep sweep;
    sweep.name = stored["name"].text;
    sweep.at = locationOf(stored);
    sweep.origin = sweep.at.file->path();
    for (const Value& storedBlock : stored["blocks"].children) {
        Block& block = sweep.blocks.emplace_back();
        block.name = storedBlock["name"].text;
        for (const Value& storedRecipe : storedBlock["recipes"].children) {
            Recipe recipe = recipeOf(storedRecipe);
            // The points of a script's arm share its name.
            const bool continues = !block.arms.empty() && block.arms.back().recipes.back().name() == recipe.name();
            Arm& arm = continues ? block.arms.back() : block.arms.emplace_back();
            arm.at = arm.reference = arm.concurrenciesAt = sweep.at;
            arm.recipes.push_back(std::move(recipe));
        }
    }
    return sweep;
}

RecipeList RecipeReading::recipesOf(const Value& ids) const
{
    RecipeList recipes;
    for (const Value& id : ids.children) {
        if (const auto found = m_recipes.find(id.text); found != m_recipes.end()) {
            recipes.push_back(found->second);
        }
    }
    return recipes;
}

std::optional<Finding> RecipeReading::findingOf(const Value& stored)
{
    const Rule* rule = ruleNamed(stored["rule"].text);
    const auto severity = severities.named(stored["severity"].text);
    if (!rule || !severity || stored["locations"].children.empty()) {
        return std::nullopt;
    }
    Finding finding;
    finding.rule = rule->id;
    finding.setsPointsApart = rule->setsPointsApart;
    finding.severity = *severity;
    finding.sweep = stored["sweep"].text;
    finding.block = stored["block"].text;
    finding.message = stored["message"].text;
    finding.waiver =
        stored["waived"].boolean() == true ? std::optional<std::string>(stored["waiver"].text) : std::nullopt;
    for (const Value& location : stored["locations"].children) {
        finding.locations.push_back(locationOf(location));
    }
    const auto block = m_blocks.find(stored["block_id"].text);
    finding.curve = block == m_blocks.end() ? nullptr : block->second.second;
    finding.recipes = recipesOf(stored["recipes"]);
    for (const Value& each : stored["differences"].children) {
        Difference difference{std::string(each["subject"].text),
                              settingNames.named(each["setting"].text),
                              std::string(each["key"].text),
                              severities.named(each["severity"].text).value_or(*severity),
                              {}};
        for (const Value& side : each["sides"].children) {
            difference.sides.push_back({std::string(side["value"].text), recipesOf(side["recipes"]), {}});
        }
        if (difference.sides.size() > 1) {
            finding.differences.push_back(std::move(difference));
        }
    }
    return finding;
}

std::shared_ptr<const RecipeJoin> RecipeReading::joinOf(const Value& stored) const
{
    RecipeJoin join;
    join.candidates = textsOf(stored["candidates"]);
    if (const auto block = m_blocks.find(stored["block"].text); block != m_blocks.end()) {
        std::tie(join.sweep, join.block) = block->second;
        const auto recipe = m_recipes.find(stored["id"].text);
        join.recipe =
            recipe != m_recipes.end() && join.block->armOf(recipe->second) != nullptr ? recipe->second : nullptr;
        join.hasOtherImage = stored["other_image"].boolean() == true;
    }
    return join.sweep != nullptr || !join.candidates.empty() ? std::make_shared<const RecipeJoin>(std::move(join))
                                                             : nullptr;
}

} // namespace sweepscope::snapshot
