#include "core/json/value.h"

#include "core/base/text.h"

namespace sweepscope::json {

const Value& Value::operator[](std::string_view name) const
{
    static const Value null;
    for (std::size_t i = children.size(); i-- > 0;) {
        if (isSameText(children[i].key, name)) {
            return children[i];
        }
    }
    return null;
}

const Value& Value::at(std::string_view dottedPath) const
{
    const auto dot = dottedPath.find('.');
    const Value& first = (*this)[dottedPath.substr(0, dot)];
    return dot == std::string_view::npos ? first : first.at(dottedPath.substr(dot + 1));
}

std::optional<int> Value::count() const
{
    return asCount(number());
}

std::optional<bool> Value::boolean() const
{
    return parseBool(text);
}

} // namespace sweepscope::json
