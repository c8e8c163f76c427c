#include "core/recipes/file_kinds.h"

#include "core/support/lists.h"
#include "core/support/shell/trace.h"
#include "core/support/text.h"

namespace sweepscope {

bool isYamlName(std::string_view path)
{
    const std::string name = lowercase(fileNameOf(path));
    // macOS leaves a binary "._" twin beside each file that it copies.
    return !name.starts_with("._") && (name.ends_with(".yaml") || name.ends_with(".yml"));
}

bool isServingTestsName(std::string_view path)
{
    return fileNameOf(path).starts_with("serving-tests") && path.ends_with(".json");
}

bool isRecipeName(std::string_view path)
{
    return shell::isScriptName(path) || isYamlName(path) || isServingTestsName(path);
}

bool isMasterConfig(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    return isYamlName(name) && name.substr(0, name.rfind('.')).ends_with("-master") &&
           !isOneOf(fileNameOf(folderOf(path)), {"deprecated", "workflows"});
}

std::string checkoutOf(std::string_view path)
{
    const bool isInConfigs = fileNameOf(folderOf(folderOf(path))) == "configs";
    if (isInConfigs && isOneOf(fileNameOf(folderOf(path)), {"serving", "deprecated"})) {
        path = folderOf(path);
    }
    for (const std::string_view container : {"configs", ".github"}) {
        if (fileNameOf(folderOf(path)) == container) {
            path = folderOf(path);
        }
    }
    return std::string(path.substr(0, path.rfind('/') + 1));
}

} // namespace sweepscope
