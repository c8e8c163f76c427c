#include "core/support/shell/expander.h"

#include "core/support/lists.h"
#include "core/support/text.h"

namespace sweepscope::shell {
namespace {

/// Beyond this many bytes in all, values are unknown: a script can double a variable on every line.
constexpr std::size_t mostWork = std::size_t{8} << 20U;
constexpr std::size_t longestTrimmedValue = 1000;

Variable scalar(Text text)
{
    return {{{std::move(text)}}};
}

Variable numberAt(Integer number, std::size_t offset)
{
    return scalar(number ? Text(std::to_string(*number), offset) : Text::unknown(offset));
}

/// ${name%pattern} and its three relatives.
Text withoutAffix(const Text& value, std::string_view operation, const Text& pattern, std::size_t offset)
{
    const std::string_view text = value.str();
    if (!value.known() || !pattern.known() || contains(pattern.str(), "[") || text.size() > longestTrimmedValue) {
        return Text::unknown(offset);
    }
    const bool fromEnd = operation.front() == '%';
    for (std::size_t step = 0; step <= text.size(); ++step) {
        const std::size_t length = operation.size() == 2 ? text.size() - step : step;
        if (matchesGlob(fromEnd ? text.substr(text.size() - length) : text.substr(0, length), pattern.str())) {
            return fromEnd ? value.part(0, text.size() - length) : value.part(length);
        }
    }
    return value;
}

/// ${name/from/to} and ${name//from/to}, where `from` is plain text. `operand` is what follows the first slash.
Text withReplacement(const Text& value, const Text& operand, std::size_t offset)
{
    const bool replacesAll = operand.str().starts_with('/');
    const Text rule = operand.part(replacesAll ? 1 : 0);
    const std::string from = rule.str().substr(0, rule.str().find('/'));
    if (!value.known() || !rule.known() || from.empty() || from.find_first_of("*?[#%") != std::string::npos) {
        return Text::unknown(offset);
    }
    Text text;
    std::size_t done = 0;
    for (auto at = value.str().find(from); at != std::string::npos && text.known() && (replacesAll || done == 0);
         at = value.str().find(from, done)) {
        text.append(value.part(done, at - done), offset);
        text.append(rule.part(from.size() + 1), offset);
        done = at + from.size();
    }
    text.append(value.part(done), offset);
    return text;
}

/// Collects the fields of one word.
class FieldBuilder {
public:
    explicit FieldBuilder(Words& fields) : m_fields(fields) {}

    void add(const Word& piece, bool splits, std::size_t offset)
    {
        m_isOpen = m_isOpen || !splits;
        for (std::size_t i = 0; i < piece.text.str().size(); ++i) {
            const char character = piece.text.str()[i];
            if (splits && (character == ' ' || character == '\t' || character == '\n')) {
                close();
                continue;
            }
            m_field.text.append(character, piece.text.offsetOf(i) == Text::nowhere ? offset : piece.text.offsetOf(i));
            m_field.uncertain = m_field.uncertain || piece.uncertain;
            m_isOpen = true;
        }
    }

    void close()
    {
        if (m_isOpen) {
            m_fields.push_back(std::move(m_field));
        }
        m_field = {};
        m_isOpen = false;
    }

private:
    Words& m_fields;
    Word m_field;
    bool m_isOpen = false;
};

} // namespace

bool Expander::isSpent() const
{
    return m_work > mostWork;
}

Words Expander::fields(const std::vector<Phrase>& words)
{
    Words result;
    for (const Phrase& word : words) {
        addFields(word, result);
    }
    return result;
}

void Expander::addFields(const Phrase& word, Words& fields)
{
    FieldBuilder builder(fields);
    for (const Part& part : word) {
        const Variable value = valueOf(part);
        const bool splits = !part.quoted && part.kind != Part::Kind::Literal;
        if (!value.isArray && (!splits || word.size() != 1)) {
            builder.add({value.joined(part.offset)}, splits, part.offset);
            continue;
        }
        for (const Word& item : value.items) {
            if (&item != value.items.data()) {
                builder.close();
            }
            builder.add(item, splits && (part.operation.empty() || !value.isArray), part.offset);
        }
    }
    builder.close();
}

Text Expander::single(const Phrase& word)
{
    Text text;
    for (const Part& part : word) {
        text.append(valueOf(part).joined(part.offset), part.offset);
    }
    return text;
}

Words Expander::alternatives(const Phrase& word)
{
    Words texts{{}};
    for (const Part& part : word) {
        const Variable value = valueOf(part);
        if (value.isArray || value.items.size() < 2 || texts.size() > 1) {
            for (Word& each : texts) {
                each.text.append(value.joined(part.offset), part.offset);
            }
            continue;
        }
        texts.assign(value.items.size(), {texts.front().text, true});
        for (std::size_t i = 0; i < texts.size(); ++i) {
            texts[i].text.append(value.items[i].text, part.offset);
        }
    }
    return texts;
}

Integer Expander::arithmetic(std::string_view expression) const
{
    return calculate(expression, [this](const std::string& name) {
        const Variable* variable = m_state.find(name);
        return variable ? parseInteger(variable->joined(0).str()) : std::nullopt;
    });
}

Variable Expander::valueOf(const Part& part)
{
    Variable value = scalar(part.kind == Part::Kind::Literal ? part.literal : Text::unknown(part.offset));
    if (isSpent()) {
        return scalar(Text::unknown(part.offset));
    }
    if (part.kind == Part::Kind::Parameter) {
        value = parameter(part);
    } else if (part.kind == Part::Kind::Arithmetic) {
        value = numberAt(arithmetic(single(part.operand).str()), part.offset);
    } else if (part.kind == Part::Kind::Output) {
        const Text output = m_hooks.outputOf(*part.body);
        value = scalar(output.part(0, output.str().find_last_not_of('\n') + 1));
    }
    for (const Word& item : value.items) {
        m_work += item.text.str().size() + 1;
    }
    return value;
}

/// Nothing for a variable that is known to be unset.
std::optional<Variable> Expander::lookUp(const Part& part) const
{
    if (const Variable* arguments = part.name == "#" ? m_state.find("@") : nullptr;
        arguments != nullptr && arguments->isArray && std::ranges::none_of(arguments->items, &Word::uncertain)) {
        return numberAt(std::ssize(arguments->items), part.offset);
    }
    const bool isPositional = !part.name.empty() && isDigit(part.name.front());
    const std::string name = isPositional || part.name == "*" ? "@" : part.name;
    const Variable* variable = m_state.find(name);
    if (!variable) {
        const bool isUnset = m_state.variables.contains(name) || !m_hooks.mayBeInherited(name);
        return isUnset ? std::nullopt : std::optional(scalar(Text::unknown(part.offset)));
    }
    if (part.name == "@" || part.subscript == "@" || (!variable->isArray && part.subscript.empty())) {
        return *variable;
    }
    if (part.name == "*" || part.subscript == "*") {
        return scalar(variable->joined(part.offset));
    }
    const Integer written = parseInteger(isPositional ? part.name : part.subscript);
    const std::int64_t index = written.value_or(part.subscript.empty() ? 0 : -1) - (isPositional ? 1 : 0);
    if (index < 0 || std::ranges::any_of(variable->items, &Word::uncertain)) {
        return scalar(Text::unknown(part.offset));
    }
    return index < std::ssize(variable->items)
               ? std::optional(scalar(variable->items[static_cast<std::size_t>(index)].text))
               : std::nullopt;
}

Variable Expander::parameter(const Part& part)
{
    const std::optional<Variable> found = lookUp(part);
    if (isOneOf(part.operation, {":-", "-", ":=", "=", ":+", "+"})) {
        return withDefault(part, found);
    }
    Variable value = found.value_or(Variable{{}, part.subscript == "@"});
    if (isOneOf(part.operation, {"", ":?", "?"})) {
        return value;
    }
    const Text text = value.joined(part.offset);
    if (part.operation == "length" && text.known()) {
        return numberAt(value.isArray ? std::ssize(value.items) : std::ssize(text.str()), part.offset);
    }
    if (part.operation == "/" && !value.isArray) {
        return scalar(withReplacement(text, single(part.operand), part.offset));
    }
    if (isOneOf(part.operation, {",", "^"}) && single(part.operand).str() == part.operation) {
        return scalar({part.operation == "," ? lowercase(text.str()) : uppercase(text.str()), part.offset});
    }
    return scalar(isOneOf(part.operation, {"%", "%%", "#", "##"})
                      ? withoutAffix(text, part.operation, single(part.operand), part.offset)
                      : Text::unknown(part.offset));
}

Variable Expander::withDefault(const Part& part, const std::optional<Variable>& value)
{
    const bool needsText = part.operation.front() == ':' || (value && value->isArray);
    const bool isSet = value && !(needsText && value->joined(part.offset).empty());
    if (part.operation.back() != '+') {
        if (isSet && value) {
            return *value;
        }
        Variable fallback = scalar(single(part.operand));
        if (part.operation.back() == '=') {
            m_state.set(part.name, fallback);
        }
        return fallback;
    }
    if (!isSet || !value) {
        return {{}, part.subscript == "@"};
    }
    if (part.quoted && !value->isArray) {
        return scalar(value->joined(part.offset).known() ? single(part.operand) : Text::unknown(part.offset));
    }
    Variable alternative{fields({part.operand}), true};
    for (Word& word : alternative.items) {
        word.uncertain = word.uncertain || (!value->isArray && !value->joined(part.offset).known());
    }
    return alternative;
}

} // namespace sweepscope::shell
