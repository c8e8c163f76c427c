#include "core/yaml/node.h"

#include "core/base/numbers.h"

#include <algorithm>
#include <set>

namespace sweepscope::yaml {

const Entry* Node::find(std::string_view key) const
{
    for (std::size_t i = entries.size(); i-- > 0;) {
        if (entries[i].key == key) {
            return &entries[i];
        }
    }
    return nullptr;
}

const Node& Node::operator[](std::string_view key) const
{
    static const Node null;
    const Entry* entry = find(key);
    return entry ? *entry->value : null;
}

std::vector<const Entry*> Node::effectiveEntries() const
{
    std::vector<const Entry*> effective;
    std::set<std::string_view> seen;
    for (std::size_t i = entries.size(); i-- > 0;) {
        if (seen.insert(entries[i].key).second) {
            effective.push_back(&entries[i]);
        }
    }
    std::ranges::reverse(effective);
    return effective;
}

std::optional<int> Node::count() const
{
    return asCount(parseNumber(text));
}

} // namespace sweepscope::yaml
