#include "core/lint/inspection.h"

#include "core/lint/agreement.h"
#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::size_t mostSentences = 8;

template <class T>
void addAll(std::vector<T>& list, const std::vector<T>& items)
{
    for (const T& item : items) {
        addOnce(list, item);
    }
}

} // namespace

void Inspection::report(Severity severity, const RecipeList& recipes, std::string complaint,
                        std::vector<Location> locations)
{
    const auto known = std::ranges::find_if(
        m_complaints, [&](const Complaint& each) { return each.severity == severity && each.text == complaint; });
    if (known == m_complaints.end()) {
        m_complaints.push_back({severity, std::move(complaint), recipes, std::move(locations)});
    } else {
        addAll(known->recipes, recipes);
        addAll(known->locations, locations);
    }
}

void Inspection::requireAgreement(Measured setting, Severity severity)
{
    std::ranges::move(findDifferences(m_block, {std::string(info(setting).subject), setting, {}, severity, {}}),
                      std::back_inserter(m_differences));
}

void Inspection::requireAgreement(const std::string& key, Severity severity)
{
    for (Difference& difference : findDifferences(m_block, {key, std::nullopt, key, severity, {}})) {
        // A command line has no keys, so its flag is named as it is written.
        for (const Side& side : difference.sides) {
            const std::string& written = side.locations.front().setting;
            difference.subject =
                written.starts_with("--") && key.starts_with("benchmark.") ? written : difference.subject;
        }
        m_differences.push_back(std::move(difference));
    }
}

void Inspection::requireWorkersToAgree(std::optional<Effective> Worker::* setting, std::string_view noun,
                                       Severity severity)
{
    const auto valueIn = [setting](const Worker* worker) {
        const std::optional<Effective> value = worker ? worker->*setting : std::nullopt;
        return value && value->at.basis != Location::Basis::Unresolved ? value : std::nullopt;
    };
    for (const Recipe* recipe : m_block.recipes()) {
        const auto prefill = valueIn(recipe->worker(EngineRole::Prefill));
        const auto decode = valueIn(recipe->worker(EngineRole::Decode));
        if (prefill && decode && prefill->value != decode->value) {
            report(severity, {recipe},
                   fmt::format("{} is {} in prefill but {} in decode", noun, prefill->value, decode->value),
                   {prefill->at, decode->at});
        }
    }
}

void Inspection::leaveUnchecked(const Recipe& recipe, std::string what, std::string reason)
{
    addOnce(m_omissions, {m_block.armOf(&recipe), {std::move(what), std::move(reason)}});
}

Finding Inspection::begin(Severity severity) const
{
    Finding finding;
    finding.rule = m_rule.id;
    finding.setsPointsApart = m_rule.setsPointsApart;
    finding.severity = severity;
    finding.sweep = m_sweep.name;
    finding.block = m_block.name;
    finding.curve = m_rule.scope == Rule::Scope::Block ? &m_block : nullptr;
    return finding;
}

Finding Inspection::mixedFinding() const
{
    Finding finding = begin(std::ranges::min(m_differences, {}, &Difference::severity).severity);
    finding.differences = m_differences;
    for (const Difference& difference : m_differences) {
        finding.message += describe(difference) + " ";
        for (const Side& side : difference.sides) {
            addAll(finding.locations, side.locations);
            addAll(finding.recipes, side.recipes);
            // Another recipe that joins the majority changes nothing; one that joins the odd ones does.
            finding.evidence.push_back(difference.subject + "=" + side.value);
            finding.evidence.insert(finding.evidence.end(),
                                    &side == &difference.sides.back() ? 0 : weightOf(side.recipes), difference.subject);
        }
    }
    std::vector<std::string> ways;
    for (const Way& way : waysToAgree(finding.differences)) {
        ways.push_back(describe(way));
    }
    finding.message += fmt::format("{} To fix it, {}.", m_rule.why, join(ways, "; or "));
    return finding;
}

std::vector<Finding> Inspection::findings() const
{
    std::vector<Finding> findings;
    if (!m_differences.empty()) {
        findings.push_back(mixedFinding());
    }
    if (m_complaints.empty()) {
        return findings;
    }
    for (const Severity severity : allSeverities) {
        Finding finding = begin(severity);
        std::vector<std::string> sentences;
        for (const Complaint& complaint : m_complaints) {
            if (complaint.severity != severity) {
                continue;
            }
            sentences.push_back(complaint.recipes.empty()
                                    ? complaint.text + "."
                                    : fmt::format("In {}, {}.", describe(complaint.recipes), complaint.text));
            addAll(finding.locations, complaint.locations);
            addAll(finding.recipes, complaint.recipes);
            finding.evidence.insert(finding.evidence.end(), std::max<std::size_t>(weightOf(complaint.recipes), 1),
                                    complaint.text);
        }
        if (sentences.empty()) {
            continue;
        }
        if (const std::size_t count = sentences.size(); count > mostSentences) {
            sentences.resize(mostSentences - 1);
            sentences.push_back(fmt::format("The locations list {} more.", count - sentences.size()));
        }
        finding.message = trimmed(fmt::format("{} {} {}", join(sentences, " "), m_rule.why, m_rule.fix));
        findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace sweepscope
