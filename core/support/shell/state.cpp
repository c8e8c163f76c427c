#include "core/support/shell/state.h"

#include "core/support/text.h"

#include <algorithm>

namespace sweepscope::shell {
namespace {

constexpr std::size_t mostItems = 2000;

Variable either(const Variable* first, const Variable* second)
{
    static const Variable unset;
    const Variable& a = first ? *first : unset;
    const Variable& b = second ? *second : unset;
    const auto parting = std::ranges::mismatch(a.items, b.items);
    Variable merged{{a.items.begin(), parting.in1},
                    a.isArray || b.isArray,
                    a.exported || b.exported,
                    std::min(a.assignedAt, b.assignedAt)};
    const auto addUncertain = [&merged](const Word& word) { merged.items.push_back({word.text, true}); };
    std::for_each(parting.in1, a.items.end(), addUncertain);
    std::for_each(parting.in2, b.items.end(), addUncertain);
    return merged;
}

/// What was appended on only one path is unknown.
Text either(const Text& a, const Text& b, std::size_t offset)
{
    if (a == b) {
        return a;
    }
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a.str(), b.str()).in1 - a.str().begin());
    Text merged = a.part(0, shared);
    merged.append(Text::gap, offset);
    return merged;
}

/// Two values of JSON that differ in one string, such as a path, still say all the rest.
Text commonEnds(const Text& a, const Text& b, std::size_t offset)
{
    if (a == b) {
        return a;
    }
    const std::string& left = a.str();
    const std::string& right = b.str();
    const auto head = std::ranges::mismatch(left, right);
    const auto tail = std::mismatch(left.rbegin(), std::make_reverse_iterator(head.in1), right.rbegin(),
                                    std::make_reverse_iterator(head.in2));
    const std::string differing = std::string(head.in1, tail.first.base()) + std::string(head.in2, tail.second.base());
    // What may be further flags is more than one word, so that a flag before it does not take it all for its value.
    Text unknown(contains(differing, " -") ? std::string{Text::gap, ' ', Text::gap} : std::string{Text::gap}, offset);
    if (differing.find_first_of("\",") != std::string::npos) {
        return unknown;
    }
    Text merged = a.part(0, static_cast<std::size_t>(head.in1 - left.begin()));
    merged.append(unknown);
    merged.append(a.part(static_cast<std::size_t>(tail.first.base() - left.begin())));
    return merged;
}

} // namespace

Text Variable::joined(std::size_t offset) const
{
    Text text;
    if (!isArray && items.size() > 1) {
        text = items.front().text;
        for (const Word& item : items) {
            text = commonEnds(text, item.text, offset);
        }
        return text.known() ? Text::unknown(offset) : text;
    }
    for (const Word& item : items) {
        if (&item != items.data()) {
            text.append(' ', offset);
        }
        text.append(item.uncertain ? Text::unknown(offset) : item.text, offset);
    }
    return text;
}

const Variable* State::find(std::string_view name) const
{
    const auto found = variables.find(name);
    return found == variables.end() ? nullptr : found->second.get();
}

void State::set(const std::string& name, Variable variable)
{
    if (variable.items.size() > mostItems) {
        variable.items = {{Text::unknown(variable.items.front().text.offsetOf(0))}};
    }
    variables[name] = std::make_shared<const Variable>(std::move(variable));
}

void State::merge(const State& other, std::size_t offset)
{
    if (ended || other.ended) {
        if (ended) {
            *this = other;
        }
        return;
    }
    // Both are sorted, and mostly the same.
    auto theirs = other.variables.begin();
    for (auto own = variables.begin(); own != variables.end() || theirs != other.variables.end(); ++own) {
        if (own == variables.end() || (theirs != other.variables.end() &&
                                       (!own->second || own->second != theirs->second) && theirs->first < own->first)) {
            own = variables.emplace_hint(own, theirs->first, nullptr);
        }
        const bool isShared = theirs != other.variables.end() &&
                              ((own->second && own->second == theirs->second) || own->first == theirs->first);
        if (const Variable* second = isShared ? (theirs++)->second.get() : nullptr; second != own->second.get()) {
            set(own->first, either(own->second.get(), second));
        }
    }
    for (const auto& [name, text] : other.files) {
        files.try_emplace(name);
    }
    for (auto& [name, text] : files) {
        const auto twin = other.files.find(name);
        text = either(text, twin == other.files.end() ? Text() : twin->second, offset);
    }
    output = either(output, other.output, offset);
}

} // namespace sweepscope::shell
