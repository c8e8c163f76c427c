#include "core/lint/config.h"

#include "core/lint/rule.h"
#include "core/recipes/repeated_keys.h"
#include "core/recipes/written.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

using yaml::Entry;
using yaml::Node;

class ConfigReader {
public:
    ConfigReader(const TextFilePtr& file, const std::string& displayPath, std::vector<Problem>& problems)
        : m_file(file), m_displayPath(displayPath), m_problems(problems)
    {
    }

    LintConfig read(const Node& root)
    {
        if (!root.isNull() && !root.isMap()) {
            complain(
                root.position,
                "expected a mapping with waivers, severities, must-agree, sign-off, labels-from or accuracy-floors");
        }
        std::vector<RepeatedKey> repeats;
        collectRepeatedKeys(m_file, root, repeats);
        for (const RepeatedKey& repeat : repeats) {
            complain(repeat.second.position,
                     fmt::format("'{}' is repeated, which drops the first", repeat.second.setting));
        }
        hasOnly(root, {"waivers", "severities", "must-agree", "sign-off", "labels-from", "accuracy-floors"});
        m_config.floors = AccuracyFloors::read(root["accuracy-floors"], m_displayPath, m_problems);
        m_config.file = m_file;
        m_config.signOff = parseBool(root["sign-off"].text);
        if (!m_config.signOff && !root["sign-off"].isNull()) {
            complain(root["sign-off"].position, "sign-off is true or false");
        }
        readPatterns(root["labels-from"]);
        for (const auto& waiver : listAt(root, "waivers")) {
            readWaiver(*waiver);
        }
        for (const auto& key : listAt(root, "must-agree")) {
            if (key->text.empty()) {
                complain(key->position, "must-agree lists keys, such as decode.max-num-seqs");
            } else {
                addOnce(m_config.mustAgree, canonicalKey(key->text));
            }
        }
        if (const Node& severities = root["severities"]; !severities.isNull() && !severities.isMap()) {
            complain(severities.position, "severities maps rules to error, warning, note or off");
        }
        for (const Entry* entry : root["severities"].effectiveEntries()) {
            readSeverity(*entry);
        }
        return std::move(m_config);
    }

private:
    void complain(Position position, std::string message)
    {
        m_problems.push_back({m_displayPath, position.line, std::move(message)});
    }

    bool hasOnly(const Node& map, const std::vector<std::string>& keys)
    {
        const std::size_t before = m_problems.size();
        for (const Entry* entry : map.effectiveEntries()) {
            if (!isAmong(entry->key, keys)) {
                complain(entry->keyPosition,
                         fmt::format("unknown key '{}'; expected {}", entry->key, join(keys, ", ")));
            }
        }
        return m_problems.size() == before;
    }

    const std::vector<yaml::NodePtr>& listAt(const Node& root, std::string_view key)
    {
        if (!root[key].isNull() && !root[key].isSequence()) {
            complain(root[key].position, fmt::format("{} should be a list", key));
        }
        return root[key].items;
    }

    const Rule* ruleAt(const std::string& id, Position position)
    {
        const Rule* rule = ruleNamed(id);
        if (!rule) {
            complain(position, fmt::format("there is no rule '{}'; lint --explain all lists them", id));
        }
        return rule;
    }

    void readWaiver(const Node& waiver)
    {
        if (!hasOnly(waiver, {"rule", "sweep", "block", "reason"})) {
            return;
        }
        for (const std::string_view key : {"rule", "sweep", "reason"}) {
            if (trimmed(waiver[key].text).empty()) {
                complain(waiver.position, fmt::format("a waiver needs a {}, so this one is not applied", key));
                return;
            }
        }
        if (const Rule* rule = ruleAt(waiver["rule"].text, waiver["rule"].position)) {
            m_config.waivers.push_back({rule->id, waiver["sweep"].text, waiver["block"].text,
                                        std::string(trimmed(waiver["reason"].text)),
                                        Location::of(m_file, *waiver.find("rule"))});
        }
    }

    void readPatterns(const Node& node)
    {
        if (node.isSequence()) {
            std::ranges::for_each(node.items, [this](const yaml::NodePtr& item) { readPatterns(*item); });
        } else if (node.isMap()) {
            complain(node.position, "a pattern that begins with { needs quotes around it");
        } else if (auto pattern = LabelPattern::parse(node.text)) {
            m_config.labelPatterns.push_back(std::move(*pattern));
        } else if (!node.isNull()) {
            complain(node.position, "labels-from: " + pattern.error());
        }
    }

    void readSeverity(const Entry& entry)
    {
        const Rule* rule = ruleAt(entry.key, entry.keyPosition);
        const auto level = severityNamed(entry.value->text);
        if (!level && entry.value->text != "off") {
            complain(entry.keyPosition,
                     fmt::format("expected error, warning, note or off, found '{}'", yaml::flowText(*entry.value)));
        } else if (rule) {
            m_config.severities[rule->id] = level;
        }
    }

    const TextFilePtr& m_file;
    const std::string& m_displayPath;
    std::vector<Problem>& m_problems;
    LintConfig m_config;
};

} // namespace

std::optional<Severity> severityNamed(std::string_view text)
{
    const auto* level = std::ranges::find(allSeverities, text, [](Severity each) { return name(each); });
    return level == allSeverities.end() ? std::nullopt : std::optional(*level);
}

bool Waiver::covers(const Finding& finding) const
{
    return finding.rule == rule && matchesGlob(finding.sweep, sweep) && (block.empty() || block == finding.block);
}

LintConfig parseConfig(const TextFilePtr& file, const std::string& displayPath, std::vector<Problem>& problems)
{
    const auto root = yaml::parse(file->text(), displayPath);
    if (!root) {
        problems.push_back(root.error());
        if (contains(file->text(), "labels-from")) {
            problems.back().message += "; a pattern that begins with { or * needs quotes around it";
        }
        LintConfig unread;
        unread.file = file;
        return unread;
    }
    return ConfigReader(file, displayPath, problems).read(**root);
}

} // namespace sweepscope
