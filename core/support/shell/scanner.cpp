#include "core/support/shell/scanner.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <utility>

namespace sweepscope::shell {
namespace {

constexpr std::string_view wordEnds = " \t\r\n;&|()<>";
constexpr int deepestSubstitution = 60;

bool holds(std::string_view characters, char character)
{
    return characters.find(character) != std::string_view::npos;
}

Part partOf(Part::Kind kind, bool quoted, std::size_t offset)
{
    Part part;
    part.kind = kind;
    part.quoted = quoted;
    part.offset = offset;
    return part;
}

std::size_t continuationLength(std::string_view text)
{
    if (text.starts_with("\\\r\n")) {
        return 3;
    }
    return text.starts_with("\\\n") ? 2 : 0;
}

} // namespace

bool isNameCharacter(char character)
{
    return isDigit(character) || isLetter(character) || character == '_';
}

void Scanner::enter()
{
    if (++m_depth > deepestSubstitution) {
        refuse(fmt::format("nested more than {} levels deep", deepestSubstitution));
    }
}

void Scanner::skipBlanks()
{
    while (!atEnd()) {
        if (m_text[m_at] == '#') {
            m_at = std::min(m_text.find('\n', m_at), m_text.size());
        } else if (holds(" \t\r", m_text[m_at])) {
            ++m_at;
        } else if (continuationLength(rest()) > 0) {
            advance(continuationLength(rest()));
        } else {
            return;
        }
    }
}

void Scanner::skipLines()
{
    while (take("\n")) {
        for (const PendingDocument& document : std::exchange(m_documents, {})) {
            readDocument(document);
        }
    }
}

bool Scanner::take(std::string_view token)
{
    skipBlanks();
    const bool found = rest().starts_with(token);
    advance(found ? token.size() : 0);
    return found;
}

std::string_view Scanner::peekWord()
{
    skipBlanks();
    return rest().substr(0, rest().find_first_of(wordEnds));
}

bool Scanner::takeWord(std::string_view word)
{
    return peekWord() == word && take(word);
}

bool Scanner::atWord()
{
    return !peekWord().empty() || rest().starts_with("<(") || rest().starts_with(">(");
}

Phrase Scanner::readWord()
{
    if (!atWord()) {
        refuse("a word is missing");
    }
    Phrase phrase;
    if (take("<(") || take(">(")) {
        phrase.push_back(partOf(Part::Kind::Opaque, true, m_source.offsetOf(m_at - 2)));
        m_readCommands();
        skipPast(')');
    }
    readUntil(wordEnds, Quoting::None, phrase);
    return phrase;
}

Phrase Scanner::readAttachedWord()
{
    Phrase phrase;
    readUntil(wordEnds, Quoting::None, phrase);
    return phrase;
}

Phrase Scanner::readRegularExpression()
{
    skipBlanks();
    Phrase phrase;
    readUntil(" \t\n", Quoting::None, phrase);
    return phrase;
}

Phrase Scanner::readArithmetic()
{
    Phrase phrase;
    for (int open = 0; open > 0 || !rest().starts_with("))");) {
        if (atEnd()) {
            refuse("(( is never closed");
        }
        open += m_text[m_at] == '(' ? 1 : 0;
        open -= m_text[m_at] == ')' ? 1 : 0;
        readPiece(Quoting::Double, phrase);
    }
    advance(2);
    return phrase;
}

void Scanner::readUntil(std::string_view stops, Quoting quoting, Phrase& phrase)
{
    while (!atEnd() && !holds(stops, m_text[m_at])) {
        readPiece(quoting, phrase);
    }
}

void Scanner::readPiece(Quoting quoting, Phrase& phrase)
{
    const char character = m_text[m_at];
    if (character == '\\') {
        readEscape(quoting, phrase);
    } else if (character == '$') {
        enter();
        readDollar(quoting, phrase);
        leave();
    } else if (character == '`') {
        phrase.push_back(partOf(Part::Kind::Opaque, quoting != Quoting::None, m_source.offsetOf(m_at++)));
        skipPast('`');
    } else if ((character == '"' && quoting != Quoting::Document) || (character == '\'' && quoting == Quoting::None)) {
        readQuoted(phrase);
    } else {
        takeLiteral(quoting != Quoting::None, phrase);
    }
}

void Scanner::takeLiteral(bool quoted, Phrase& phrase)
{
    if (phrase.empty() || phrase.back().kind != Part::Kind::Literal || phrase.back().quoted != quoted) {
        phrase.push_back(partOf(Part::Kind::Literal, quoted, offset()));
    }
    phrase.back().literal.append(m_text[m_at], offset());
    ++m_at;
}

void Scanner::readEscape(Quoting quoting, Phrase& phrase)
{
    if (continuationLength(rest()) > 0) {
        advance(continuationLength(rest()));
        return;
    }
    const std::string_view special = quoting == Quoting::Double ? "$`\\\"" : "$`\\";
    if (rest().size() > 1 && (quoting == Quoting::None || holds(special, m_text[m_at + 1]))) {
        ++m_at;
    }
    takeLiteral(true, phrase);
}

void Scanner::readQuoted(Phrase& phrase)
{
    const std::size_t start = offset();
    const char quote = m_text[m_at++];
    if (rest().starts_with(quote)) {
        phrase.push_back(partOf(Part::Kind::Literal, true, start));
    }
    while (!atEnd() && m_text[m_at] != quote) {
        if (quote == '"') {
            readPiece(Quoting::Double, phrase);
        } else {
            takeLiteral(true, phrase);
        }
    }
    if (atEnd()) {
        throw SyntaxError("a quote is never closed", start);
    }
    ++m_at;
}

void Scanner::skipPast(char closer)
{
    const std::size_t start = offset();
    while (!atEnd() && m_text[m_at] != closer) {
        advance(m_text[m_at] == '\\' ? 2 : 1);
    }
    if (atEnd()) {
        throw SyntaxError(fmt::format("a closing {} is missing", closer), start);
    }
    ++m_at;
}

void Scanner::readDollar(Quoting quoting, Phrase& phrase)
{
    Part part = partOf(Part::Kind::Parameter, quoting != Quoting::None, offset());
    const std::size_t start = m_at++;
    if (rest().starts_with("((")) {
        advance(2);
        part.kind = Part::Kind::Arithmetic;
        part.operand = readArithmetic();
    } else if (rest().starts_with('(')) {
        advance(1);
        part.kind = Part::Kind::Output;
        part.body = std::make_shared<Statement>(m_readCommands());
        if (!take(")")) {
            throw SyntaxError("$( is never closed", part.offset);
        }
    } else if (rest().starts_with('{')) {
        advance(1);
        readBraces(quoting, part);
    } else if (rest().starts_with('\'') && quoting == Quoting::None) {
        advance(1);
        part = partOf(Part::Kind::Opaque, true, part.offset);
        skipPast('\'');
    } else if (part.name = readName(false); part.name.empty()) {
        m_at = start;
        takeLiteral(part.quoted, phrase);
        return;
    }
    phrase.push_back(std::move(part));
}

std::string Scanner::readName(bool inBraces)
{
    const std::size_t start = m_at;
    if (!atEnd() && (holds("@*#?!$-", m_text[m_at]) || (!inBraces && isDigit(m_text[m_at])))) {
        return {m_text[m_at++]};
    }
    while (!atEnd() && isNameCharacter(m_text[m_at])) {
        ++m_at;
    }
    return std::string(m_text.substr(start, m_at - start));
}

void Scanner::readBraces(Quoting quoting, Part& part)
{
    if (rest().size() > 1 && holds("#!", m_text[m_at]) && m_text[m_at + 1] != '}') {
        part.operation = m_text[m_at++] == '#' ? "length" : "indirect";
    }
    part.name = readName(true);
    if (rest().starts_with('[')) {
        const std::size_t start = ++m_at;
        skipPast(']');
        part.subscript = m_text.substr(start, m_at - start - 1);
    }
    if (part.operation.empty() && !atEnd() && m_text[m_at] != '}') {
        const std::string_view pair = rest().substr(0, 2);
        part.operation = contains(" :- := :+ :? %% ## ", fmt::format(" {} ", pair)) ? pair : pair.substr(0, 1);
        advance(part.operation.size());
    }
    // Patterns stay patterns inside double quotes.
    const bool isPattern = part.operation.find_first_of("%#") != std::string::npos;
    readUntil("}", quoting == Quoting::None || isPattern ? Quoting::None : Quoting::Double, part.operand);
    if (atEnd()) {
        throw SyntaxError("${ is never closed", part.offset);
    }
    ++m_at;
}

std::shared_ptr<Phrase> Scanner::expectDocument(const Phrase& delimiter)
{
    PendingDocument document{{}, true, std::make_shared<Phrase>()};
    for (const Part& part : delimiter) {
        document.delimiter += part.literal.str();
        document.expands = document.expands && !part.quoted;
    }
    return m_documents.emplace_back(std::move(document)).text;
}

void Scanner::readDocument(const PendingDocument& document)
{
    while (!atEnd()) {
        const std::string_view line = rest().substr(0, rest().find('\n'));
        if (trimmed(line) == document.delimiter && !line.starts_with(' ')) {
            advance(line.size() + 1);
            return;
        }
        for (const std::size_t end = m_at + line.size(); !atEnd() && m_at <= end;) {
            if (document.expands) {
                readPiece(Quoting::Document, *document.text);
            } else {
                takeLiteral(true, *document.text);
            }
        }
    }
}

} // namespace sweepscope::shell
