#include "core/support/lists.h"
#include "core/support/shell/printing.h"
#include "core/support/shell/tracer.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sweepscope::shell {

void Tracer::forget(const std::string& name, std::size_t offset)
{
    m_state.set(name, {{{Text::unknown(offset)}}});
}

void Tracer::assign(const Assignment& assignment, bool exports)
{
    Variable value{{}, assignment.form != Assignment::Form::Scalar};
    if (assignment.form == Assignment::Form::Array) {
        value.items = m_expander.fields(assignment.values);
    } else if (assignment.form == Assignment::Form::Element) {
        value.items = {{Text::unknown(assignment.offset)}};
    } else {
        Phrase phrase = assignment.values.empty() ? Phrase() : assignment.values.front();
        if (assignment.appends) {
            phrase.insert(
                phrase.begin(),
                Part{Part::Kind::Parameter, true, assignment.offset, {}, assignment.name, {}, {}, {}, nullptr});
        }
        value.items = m_expander.alternatives(phrase);
    }
    const Variable* old = m_state.find(assignment.name);
    if (old != nullptr && assignment.appends && value.isArray) {
        value.items.insert(value.items.begin(), old->items.begin(), old->items.end());
    }
    value.exported = exports || (old != nullptr && old->exported);
    value.assignedAt = assignment.offset;
    m_steps += value.items.size();
    m_state.set(assignment.name, std::move(value));
}

void Tracer::shadow(const std::string& name)
{
    if (!m_calls.empty()) {
        m_calls.back().shadowed.try_emplace(name, m_state.variables[name]);
    }
}

Truth Tracer::declare(const Statement& command, const Words& words)
{
    const std::string program = words.empty() ? "" : words.front().text.str();
    for (const Assignment& assignment : command.assignments) {
        if (program == "local") {
            shadow(assignment.name);
        }
        assign(assignment, program == "export");
    }
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string& name = words[i].text.str();
        if (program == "local") {
            shadow(name);
        }
        if (program == "local" || program == "unset") {
            m_state.variables[name] = nullptr;
        } else if (const Variable* variable = m_state.find(name); variable != nullptr && program == "export") {
            m_state.set(name, {variable->items, variable->isArray, true, variable->assignedAt});
        }
    }
    return words.empty() ? Truth::Maybe : Truth::Yes;
}

Truth Tracer::runSimple(const Statement& command)
{
    const Words words = m_expander.fields(command.words);
    if (words.empty() ||
        isOneOf(words.front().text.str(), {"export", "local", "declare", "readonly", "typeset", "unset"})) {
        return declare(command, words);
    }
    std::vector<std::pair<std::string, std::shared_ptr<const Variable>>> outer;
    for (const Assignment& assignment : command.assignments) {
        outer.emplace_back(assignment.name, m_state.variables[assignment.name]);
        assign(assignment, true);
    }
    const Truth status = runWords(command, words);
    for (const auto& [name, variable] : outer) {
        m_state.variables[name] = variable;
    }
    return status;
}

std::optional<Text> Tracer::inputOf(const Statement& command)
{
    for (const Redirect& redirect : command.redirects) {
        if (redirect.document) {
            return m_expander.single(*redirect.document);
        }
        if (redirect.operation == "<<<") {
            Text line = m_expander.single(redirect.target);
            line.append('\n', command.offset);
            return line;
        }
    }
    return std::nullopt;
}

Truth Tracer::runWords(const Statement& command, const Words& words)
{
    const std::string& program = words.front().text.str();
    if (const auto function = m_functions.find(program); function != m_functions.end()) {
        return call(*function->second, words);
    }
    if (const auto status = runBuiltIn(command, words)) {
        return *status;
    }
    if (const auto text = printedBy(words, program == "cat" ? inputOf(command) : std::nullopt)) {
        print(*text);
        return Truth::Yes;
    }
    m_steps += words.size() + m_state.variables.size() / variablesPerStep;
    const Truth status = m_onCommand({words, m_state, m_uncertainty > 0});
    followStartedScript(words, command.offset);
    print(Text::unknown(command.offset));
    return status;
}

std::optional<Truth> Tracer::leave(const Words& words)
{
    const std::string& program = words.front().text.str();
    if (program == "exit" || program == "return") {
        if (program == "return" && !m_calls.empty()) {
            const Integer code = words.size() > 1 ? parseInteger(words[1].text.str()) : std::nullopt;
            m_calls.back().returned.emplace_back(snapshot(), code ? truthOf(*code == 0) : Truth::Maybe);
        }
        m_state.ended = true;
        return Truth::Maybe;
    }
    if (isOneOf(program, {"break", "continue"}) && !m_loops.empty()) {
        (program == "break" ? m_loops.back().broken : m_loops.back().continued).push_back(snapshot());
        m_state.ended = true;
        return Truth::Yes;
    }
    return std::nullopt;
}

std::optional<Truth> Tracer::runBuiltIn(const Statement& command, const Words& words)
{
    const std::size_t offset = command.offset;
    const std::string& program = words.front().text.str();
    if (program == "[" || program == "test") {
        std::vector<Text> texts;
        for (std::size_t i = 1; i + (program == "[" ? 1 : 0) < words.size(); ++i) {
            texts.push_back(words[i].uncertain ? Text::unknown(offset) : words[i].text);
        }
        return decide(texts, m_surroundings.exists);
    }
    if (const auto status = leave(words)) {
        return status;
    }
    if (const Variable* arguments = m_state.find("@");
        program == "getopts" && arguments != nullptr && arguments->items.empty()) {
        return Truth::No;
    }
    if (program == "eval") {
        return evaluate(command, words);
    }
    if (isOneOf(program, {"source", "."}) && words.size() > 1) {
        return include(words[1].text.str(), offset);
    }
    noteAssignments(command, words);
    return isOneOf(program, {"true", ":", "false"}) ? std::optional(truthOf(program != "false")) : std::nullopt;
}

void Tracer::noteAssignments(const Statement& command, const Words& words)
{
    const std::string& program = words.front().text.str();
    const bool printsToVariable = program == "printf" && words.size() > 2 && words[1].text.str() == "-v";
    if (const auto input = program == "read" ? inputOf(command) : std::nullopt; input && input->known()) {
        read(*input, words);
    } else if (printsToVariable || isOneOf(program, {"read", "mapfile", "readarray", "let"})) {
        for (std::size_t i = 1; i < (printsToVariable ? 3 : words.size()); ++i) {
            forget(words[i].text.str().substr(0, words[i].text.str().find('=')), command.offset);
        }
    } else if (program == "shift") {
        shift(words.size() > 1 ? parseInteger(words[1].text.str()) : 1, command.offset);
    } else if (program == "set" && words.size() > 1 && words[1].text.str() == "--") {
        m_state.set("@", {{words.begin() + 2, words.end()}, true});
    } else if (isOneOf(program, {"cd", "pushd"}) && words.size() > 1) {
        m_state.set("PWD", {{{Text(pathFromHere(words[1].text.str()), command.offset)}}, false, true});
    }
}

void Tracer::shift(Integer count, std::size_t offset)
{
    const Variable* arguments = m_state.find("@");
    if (arguments != nullptr && arguments->isArray && count && *count >= 0 && *count <= std::ssize(arguments->items) &&
        std::ranges::none_of(arguments->items, &Word::uncertain)) {
        m_state.set("@", {{arguments->items.begin() + *count, arguments->items.end()}, true});
    } else {
        forget("@", offset);
    }
}

void Tracer::read(const Text& input, const Words& words)
{
    const Text line = input.part(0, input.str().find('\n'));
    const Variable* chosen = m_state.find("IFS");
    const std::string separators = chosen ? chosen->joined(0).str() : " \t";
    Words fields;
    for (const std::string_view field : split(line.str(), separators)) {
        fields.push_back({line.part(static_cast<std::size_t>(field.data() - line.str().data()), field.size())});
    }
    std::vector<std::string> names;
    bool fillsArray = false;
    for (const Word& word : std::span(words).subspan(1)) {
        if (word.text.str().starts_with('-')) {
            fillsArray = fillsArray || contains(word.text.str(), "a");
        } else {
            names.push_back(word.text.str());
        }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (fillsArray) {
            m_state.set(names[i], {fields, true});
        } else if (fields.size() == names.size()) {
            m_state.set(names[i], {{fields[i]}});
        } else {
            forget(names[i], words.front().text.offsetOf(0));
        }
    }
}

Truth Tracer::call(const Statement& body, const Words& words)
{
    m_calls.emplace_back();
    shadow("@");
    m_state.set("@", {{words.begin() + 1, words.end()}, true});
    return finishCall(body);
}

Truth Tracer::finishCall(const Statement& body)
{
    Truth status = run(body);
    const Call finished = std::move(m_calls.back());
    m_calls.pop_back();
    for (const auto& [state, returned] : finished.returned) {
        status = m_state.ended || status == returned ? returned : Truth::Maybe;
        m_state.merge(state, body.offset);
    }
    for (const auto& [name, variable] : finished.shadowed) {
        m_state.variables[name] = variable;
    }
    return status;
}

} // namespace sweepscope::shell
