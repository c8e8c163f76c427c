#pragma once

#include "core/support/shell/syntax.h"

#include <functional>
#include <stdexcept>

namespace sweepscope::shell {

class SyntaxError : public std::runtime_error {
public:
    SyntaxError(const std::string& cause, std::size_t offset) : std::runtime_error(cause), m_offset(offset) {}
    std::size_t offset() const { return m_offset; }

private:
    std::size_t m_offset;
};

/// The characters of a script: blanks, comments, quotes, expansions and here-documents. Throws SyntaxError.
class Scanner {
public:
    /// `readCommands` is called inside $( ), and must stop at the closing parenthesis.
    Scanner(const Text& source, std::function<Statement()> readCommands)
        : m_source(source), m_text(source.str()), m_readCommands(std::move(readCommands))
    {
    }

    /// Where the next character, or else the last, was written.
    std::size_t offset() const { return m_source.offsetOf(std::min(m_at, m_text.size() - 1)); }
    std::string_view rest() const { return m_text.substr(m_at); }
    bool atEnd() const { return m_at >= m_text.size(); }
    void advance(std::size_t count) { m_at = std::min(m_at + count, m_text.size()); }

    /// Passes blanks, continuations and a comment, but not the line break.
    void skipBlanks();
    /// Also passes line breaks, and the here-documents that follow them.
    void skipLines();
    bool take(std::string_view token);
    /// The next word's characters, up to a blank or an operator.
    std::string_view peekWord();
    bool takeWord(std::string_view word);
    bool atWord();

    Phrase readWord();
    /// The rest of a word, in which # starts no comment.
    Phrase readAttachedWord();
    /// The right side of =~, where parentheses and bars are text.
    Phrase readRegularExpression();
    /// After "((", through "))".
    Phrase readArithmetic();
    std::shared_ptr<Phrase> expectDocument(const Phrase& delimiter);

    /// Bracket whatever can nest, so that no script can overflow the stack.
    void enter();
    void leave() { --m_depth; }
    [[noreturn]] void refuse(const std::string& cause) const { throw SyntaxError(cause, offset()); }

private:
    enum class Quoting : std::uint8_t { None, Double, Document };

    struct PendingDocument {
        std::string delimiter;
        bool expands = true;
        std::shared_ptr<Phrase> text;
    };

    void readUntil(std::string_view stops, Quoting quoting, Phrase& phrase);
    void readPiece(Quoting quoting, Phrase& phrase);
    void takeLiteral(bool quoted, Phrase& phrase);
    void readEscape(Quoting quoting, Phrase& phrase);
    void readQuoted(Phrase& phrase);
    void readDollar(Quoting quoting, Phrase& phrase);
    void readBraces(Quoting quoting, Part& part);
    std::string readName(bool inBraces);
    void skipPast(char closer);
    void readDocument(const PendingDocument& document);

    const Text& m_source;
    std::string_view m_text;
    std::size_t m_at = 0;
    int m_depth = 0;
    std::function<Statement()> m_readCommands;
    std::vector<PendingDocument> m_documents;
};

bool isNameCharacter(char character);

} // namespace sweepscope::shell
