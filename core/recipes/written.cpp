#include "core/recipes/written.h"

#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <algorithm>
#include <array>
#include <functional>

namespace sweepscope {
namespace {

/// Aliases can make a small file name a million values; no recipe has a hundredth of this.
constexpr std::size_t mostValues = 20'000;
constexpr std::size_t longestEmbeddedMapping = 1 << 16;

std::string_view usualName(std::string_view name)
{
    static const std::map<std::string_view, std::string_view> names{
        {"tp", "tensor-parallel-size"},
        {"tp-size", "tensor-parallel-size"},
        {"attn-tp-size", "tensor-parallel-size"},
        {"attention-data-parallel-size", "attn-dp-size"},
        {"dcp", "decode-context-parallel-size"},
        {"dcp-size", "decode-context-parallel-size"},
        {"pcp", "prefill-context-parallel-size"},
        {"attn-cp-size", "prefill-context-parallel-size"},
        {"attention-context-parallel-size", "prefill-context-parallel-size"},
        {"dp", "data-parallel-size"},
        {"dp-size", "data-parallel-size"},
        {"pp", "pipeline-parallel-size"},
        {"pp-size", "pipeline-parallel-size"},
        {"ep", "expert-parallel-size"},
        {"ep-size", "expert-parallel-size"},
        {"moe-expert-parallel-size", "expert-parallel-size"},
        {"enable-attention-dp", "enable-dp-attention"},
        {"speculative-algo", "speculative-algorithm"},
        {"context-length", "max-model-len"},
        {"max-seq-len", "max-model-len"},
        {"json-model-override-args", "hf-overrides"},
    };
    const auto found = names.find(name);
    return found == names.end() ? name : found->second;
}

std::string childKey(const std::string& parent, std::string_view name)
{
    if (parent.ends_with(".env")) {
        return parent + "." + std::string(name);
    }
    return (parent.empty() ? "" : parent + ".") + canonicalKey(name);
}

void markGaps(Location& location)
{
    if (location.value.find(shell::Text::gap) != std::string::npos) {
        location.basis = Location::Basis::Unresolved;
        location.value = replaced(location.value, {&shell::Text::gap, 1}, "…");
    }
}

/// A location has one file. Where a value was written in another than its name, that is the one to edit.
void placeBoth(Location& at, const shell::Sources::Place& name, const shell::Sources::Place& value)
{
    at.file = value.file;
    at.position = name.file == value.file ? name.position : value.position;
    at.valuePosition = value.position;
}

/// Flattens a YAML tree, which may be embedded in the file as text.
struct Flattener {
    Written& written;
    /// Null for embedded YAML, which has `place`.
    TextFilePtr file;
    std::function<shell::Sources::Place(Position)> place;

    void add(const std::string& key, const yaml::Entry& entry) const
    {
        const yaml::Node& value = *entry.value;
        if (value.isNull() || written.values.size() + written.sections.size() > mostValues) {
            return;
        }
        Location at{file,
                    entry.keyPosition,
                    entry.key,
                    value.isMap() ? "" : yaml::flowText(value),
                    Location::Basis::Written,
                    value.position};
        if (place) {
            placeBoth(at, place(entry.keyPosition), place(value.position));
        }
        if (value.isMap()) {
            written.sections.insert_or_assign(key, std::move(at));
            addEntries(key, value);
        } else if (!place && trimmed(value.text).starts_with('{')) {
            written.addValue(key, std::move(at), tracedText(*file, value), shell::Sources(file));
        } else {
            markGaps(at);
            written.values.insert_or_assign(key, std::move(at));
        }
    }

    void addEntries(const std::string& key, const yaml::Node& map) const
    {
        for (const yaml::Entry* entry : map.effectiveEntries()) {
            add(childKey(key, entry->key), *entry);
        }
    }
};

} // namespace

std::string_view name(EngineRole role)
{
    constexpr std::array names{"prefill", "decode", "aggregated"};
    return names.at(static_cast<std::size_t>(role));
}

std::string keyOf(EngineRole role, std::string_view flag)
{
    return std::string(name(role)).append(".").append(flag);
}

std::string canonicalKey(std::string_view key)
{
    std::string result;
    bool isVariable = false;
    for (const std::string_view part : split(key, ".")) {
        const std::string dashed = replaced(part, "_", "-");
        result.append(result.empty() ? "" : ".").append(isVariable ? part : usualName(dashed));
        isVariable = part == "env";
    }
    return result;
}

std::optional<Location> Written::find(std::string_view key) const
{
    const auto found = values.find(key);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Location> Written::effective(std::string_view key, std::string_view fallback) const
{
    if (auto value = find(key); value && !value->value.empty()) {
        return value;
    }
    const std::string_view name = key.substr(key.rfind('.') + 1);
    std::optional<Location> result;
    for (auto dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.', dot + 1)) {
        // Unknown flags set no variables.
        if (const auto gap = gaps.find(key.substr(0, dot));
            gap != gaps.end() && !key.substr(dot).starts_with(".env.")) {
            return gap->second;
        }
        if (const auto section = sections.find(key.substr(0, dot)); section != sections.end()) {
            result = section->second.defaulting(name, fallback);
        }
    }
    return result;
}

void Written::addYaml(const std::string& key, const TextFilePtr& file, const yaml::Entry& entry)
{
    Flattener{*this, file, {}}.add(key, entry);
}

void Written::addValue(const std::string& key, Location at, const shell::Text& value, const shell::Sources& sources)
{
    // The last of a repeated flag replaces the earlier ones whole.
    values.erase(values.lower_bound(key + '.'), values.lower_bound(key + '/'));
    gaps.erase(key);
    at.value = value.str();
    markGaps(at);
    if (value.offsetOf(0) != shell::Text::nowhere) {
        placeBoth(at, {at.file, at.position}, sources.placeOf(value.offsetOf(0)));
    }
    const bool isUncertain = at.basis == Location::Basis::Unresolved && value.known();
    if (!isUncertain && trimmed(value.str()).starts_with('{') && addMapping(key, value, sources)) {
        at.basis = Location::Basis::Written;
        sections.insert_or_assign(key, at);
    } else if (at.basis == Location::Basis::Unresolved) {
        gaps.insert_or_assign(key, at);
    }
    values.insert_or_assign(key, std::move(at));
}

bool Written::addMapping(const std::string& key, const shell::Text& text, const shell::Sources& sources)
{
    if (text.str().size() > longestEmbeddedMapping) {
        return false;
    }
    const auto root = yaml::parse(text.str(), {});
    if (!root || !(*root)->isMap()) {
        return false;
    }
    const TextFile embedded({}, text.str());
    Flattener{*this, nullptr,
              [&](Position at) {
                  return sources.placeOf(text.offsetOf(std::min(embedded.offsetOf(at), text.str().size() - 1)));
              }}
        .addEntries(key, **root);
    // A gap where a key belongs may stand for any number of entries.
    return std::ranges::none_of((*root)->entries, [](const yaml::Entry& entry) {
        return entry.key.find(shell::Text::gap) != std::string::npos;
    });
}

void Written::add(Written other)
{
    values.merge(other.values);
    sections.merge(other.sections);
    gaps.merge(other.gaps);
}

Written Written::inRole(EngineRole role) const
{
    const auto moved = [role](const Locations& locations) {
        Locations result;
        for (const auto& [key, at] : locations) {
            result.emplace(std::string(name(role)) + key.substr(std::min(key.find('.'), key.size())), at);
        }
        return result;
    };
    return {moved(values), moved(sections), moved(gaps)};
}

Location locationAt(std::size_t offset, const shell::Sources& sources, std::string setting)
{
    const shell::Sources::Place place = sources.placeOf(offset);
    return Location::named(place.file, place.position, std::move(setting));
}

shell::Text tracedText(const TextFile& file, const yaml::Node& scalar, std::size_t start)
{
    constexpr std::size_t farthestSkip = 200;
    const std::string_view source = file.text();
    std::size_t at = file.offsetOf(scalar.position);
    if (source.substr(at).starts_with('|') || source.substr(at).starts_with('>')) {
        at = file.offsetOf({scalar.position.line + 1, 1});
    }
    shell::Text text;
    for (const char character : scalar.text) {
        const bool isBlank = character == ' ' || character == '\n';
        const std::size_t skip = isBlank ? std::string_view::npos : source.substr(at, farthestSkip).find(character);
        text.append(character, start + (skip == std::string_view::npos ? at : at + skip));
        at += skip == std::string_view::npos ? 0 : skip + 1;
    }
    return text;
}

} // namespace sweepscope
