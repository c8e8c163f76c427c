#include "core/recipes/measure.h"

#include "core/model/image_name.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

void measureContainer(Recipe& recipe, const std::optional<Location>& image)
{
    std::optional<Location> container = recipe.written.find("model.container");
    if (!container || isContainerAlias(container->value)) {
        container = image;
    }
    if (container && !isImageFile(container->value)) {
        recipe.settings[Measured::Container] = {ImageName::parse(container->value).text(), *container};
    }
}

/// Left unsaid, the build is whatever the launcher's srt-slurm installs, which cannot be known here.
void measureDynamo(Recipe& recipe)
{
    const Written& written = recipe.written;
    const auto frontend = written.find("frontend.type");
    const auto install = written.find("dynamo.install");
    if (frontend && frontend->value != "dynamo") {
        return;
    }
    if (install && !isOn(install->value)) {
        recipe.settings[Measured::DynamoBuild] = {"the container's", *install};
        return;
    }
    for (const std::string_view key : info(Measured::DynamoBuild).keys) {
        const auto build = written.find(key);
        if (key == "dynamo.install") {
            return;
        }
        if (build && parseBool(build->value).value_or(true)) {
            recipe.settings[Measured::DynamoBuild] = {parseBool(build->value) ? "top of tree" : build->value, *build};
            return;
        }
    }
}

} // namespace

void measure(Recipe& recipe, const std::optional<Location>& image)
{
    measureContainer(recipe, image);
    measureDynamo(recipe);
    measureWorkers(recipe);
    measureEngine(recipe);
    measureClient(recipe);
}

std::optional<Location> firstWritten(const Written& written, const std::vector<std::string>& keys,
                                     std::string_view fallback)
{
    std::optional<Location> unwritten;
    for (const std::string& key : keys) {
        auto value = written.effective(key, fallback);
        if (value && value->basis == Location::Basis::Written) {
            return value;
        }
        if (value && (!unwritten || (unwritten->isDefault() && !value->isDefault()))) {
            unwritten = std::move(value);
        }
    }
    return unwritten;
}

std::string plainValue(std::string_view text)
{
    const auto number = parseNumber(trimmed(text));
    return number ? exact(*number) : std::string(trimmed(text));
}

std::string plainParameters(const std::string& text)
{
    const std::string bare = replaced(replaced(text, "\"", ""), ": ", ":");
    const auto words = split(bare, "{}, \n");
    std::vector<std::string> parts(words.begin(), words.end());
    std::ranges::sort(parts);
    return join(parts, " ");
}

bool isOn(std::string_view text)
{
    return parseBool(text).value_or(text != "0" && !text.empty());
}

} // namespace sweepscope
