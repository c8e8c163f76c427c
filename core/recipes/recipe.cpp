#include "core/recipes/recipe.h"

#include "core/base/text.h"

#include <array>

namespace sweepscope {

Recipe::Recipe(std::string path, std::string variant, yaml::NodePtr root, std::shared_ptr<const std::string> text)
    : m_path(std::move(path)), m_variant(std::move(variant)), m_root(std::move(root)), m_text(std::move(text))
{
}

std::string Recipe::name() const
{
    return std::string(fileNameOf(m_path)) + (m_variant.empty() ? "" : ":" + m_variant);
}

bool Recipe::isUnderstood() const
{
    return (*m_root)["benchmark"].isMap() || (*m_root)["backend"].isMap();
}

Location Recipe::effective(const yaml::Entry& section, const yaml::Entry* written, std::string_view key,
                           std::string_view fallback) const
{
    const bool isDefault = written == nullptr || written->value->text.empty();
    const yaml::Position position = (written ? *written : section).keyPosition;
    std::string value = isDefault ? std::string(fallback) : written->value->text;
    if (parseBool(fallback).has_value()) {
        const bool isOn = parseBool(value).value_or(value != "0");
        value = isOn ? "true" : "false";
    }
    return {m_path, position,  written ? written->key : std::string(key),
            value,  isDefault, std::string(lineAt(*m_text, position.line))};
}

std::optional<Location> Recipe::clientSetting(std::string_view key, std::string_view fallback) const
{
    const yaml::Entry* section = m_root->find("benchmark");
    if (!section || (*section->value)["type"].text != "sa-bench") {
        return std::nullopt;
    }
    return effective(*section, section->value->find(key), key, fallback);
}

const yaml::Entry* Recipe::engineSection(EngineRole role) const
{
    constexpr std::array roleKeys{"prefill", "decode", "aggregated"};
    const yaml::Node& backend = (*m_root)["backend"];
    const std::string engine = backend["type"].isScalar() ? backend["type"].text : "sglang";
    const yaml::Entry* section = backend[engine + "_config"].find(roleKeys.at(static_cast<std::size_t>(role)));
    return section && section->value->isMap() ? section : nullptr;
}

std::optional<Location> Recipe::engineSetting(std::initializer_list<EngineRole> roles, std::string_view key,
                                              std::string_view fallback) const
{
    std::optional<Location> usual;
    for (const EngineRole role : roles) {
        const yaml::Entry* section = engineSection(role);
        if (!section) {
            continue;
        }
        const yaml::Entry* written = nullptr;
        for (const yaml::Entry& entry : section->value->entries) {
            written = replaced(entry.key, "_", "-") == key ? &entry : written;
        }
        Location setting = effective(*section, written, key, fallback);
        if (setting.value != fallback) {
            return setting;
        }
        if (!usual || (usual->isDefault && !setting.isDefault)) {
            usual = std::move(setting);
        }
    }
    return usual;
}

} // namespace sweepscope
