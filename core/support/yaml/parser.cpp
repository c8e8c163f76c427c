#include "core/support/yaml/parser.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>
#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

namespace sweepscope::yaml {
namespace {

constexpr std::size_t largestFile = std::size_t{16} << 20U;
constexpr std::size_t deepestNesting = 100;
constexpr std::size_t mostNodes = 1'000'000;

/// A finished node, with what walking it would cost once its aliases are followed.
struct Built {
    NodePtr node;
    std::size_t size = 1;
    std::size_t depth = 1;
};

class TreeBuilder final : public YAML::EventHandler {
public:
    explicit TreeBuilder(std::span<const int> lines = {}) : m_lines(lines) {}

    NodePtr root() const { return m_root; }

    void OnDocumentStart(const YAML::Mark& mark) override { m_mark = mark; }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        open(mark, Node::Kind::Null, anchor);
        close();
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        open(mark, Node::Kind::Scalar, anchor);
        m_open.back().node.text = value;
        close();
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        m_mark = mark;
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end()) {
            refuse("an alias refers to the value that contains it");
        }
        attach(found->second);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override
    {
        open(mark, Node::Kind::Sequence, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override
    {
        open(mark, Node::Kind::Map, anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    [[noreturn]] void refuse(const std::string& cause) const { throw YAML::ParserException(m_mark, cause); }

private:
    struct Open {
        Node node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        NodePtr pendingKey;
        std::size_t size = 1;
        std::size_t depth = 1;
    };

    Position positionOf(const YAML::Mark& mark) const
    {
        const auto index = static_cast<std::size_t>(mark.line);
        return {index < m_lines.size() ? m_lines[index] : mark.line + 1, mark.column + 1};
    }

    void checkDepth(std::size_t depth) const
    {
        if (depth > deepestNesting) {
            refuse("nested more than " + std::to_string(deepestNesting) + " levels deep");
        }
    }

    void open(const YAML::Mark& mark, Node::Kind kind, YAML::anchor_t anchor)
    {
        m_mark = mark;
        checkDepth(m_open.size());
        Open& opened = m_open.emplace_back();
        opened.node.kind = kind;
        opened.node.position = positionOf(mark);
        opened.anchor = anchor;
    }

    void close()
    {
        Open closed = std::move(m_open.back());
        m_open.pop_back();
        const Built built{std::make_shared<const Node>(std::move(closed.node)), closed.size, closed.depth};
        if (closed.anchor != YAML::NullAnchor) {
            m_anchors[closed.anchor] = built;
        }
        attach(built);
    }

    void attach(const Built& child)
    {
        if (m_open.empty()) {
            m_root = child.node;
            return;
        }
        Open& parent = m_open.back();
        parent.size += child.size;
        parent.depth = std::max(parent.depth, child.depth + 1);
        checkDepth(parent.depth);
        if (parent.size > mostNodes) {
            refuse("more than a million values once aliases are expanded");
        }
        if (parent.node.isSequence()) {
            parent.node.items.push_back(child.node);
        } else if (!parent.pendingKey) {
            parent.pendingKey = child.node;
        } else if (const NodePtr key = std::move(parent.pendingKey); key->text == "<<") {
            merge(*child.node, parent.node);
        } else {
            parent.node.entries.push_back({key->text, key->position, child.node});
        }
    }

    /// Merged entries go in front: the last entry wins, so own keys beat them and earlier sources beat later ones.
    void merge(const Node& source, Node& target) const
    {
        if (source.isSequence()) {
            for (const NodePtr& item : source.items) {
                merge(*item, target);
            }
        } else if (source.isMap()) {
            target.entries.insert(target.entries.begin(), source.entries.begin(), source.entries.end());
            std::for_each_n(target.entries.begin(), source.entries.size(), [](Entry& entry) { entry.merged = true; });
        } else {
            refuse("a merge key (<<) needs a mapping or a list of mappings");
        }
    }

    std::span<const int> m_lines;
    std::vector<Open> m_open;
    std::map<YAML::anchor_t, Built> m_anchors;
    NodePtr m_root = std::make_shared<const Node>();
    YAML::Mark m_mark;
};

/// yaml-cpp names neither of these, and may notice them a line late.
std::string invisibleCause(const TextFile& file, int line)
{
    for (const int suspect : {line, std::max(line - 1, 1)}) {
        const std::string_view text = file.line(suspect);
        if (contains(text.substr(0, text.find_first_not_of(" \t")), "\t")) {
            return fmt::format(" (line {} is indented with a tab)", suspect);
        }
        if (contains(text, "\u00A0")) {
            return fmt::format(" (line {} has a no-break space)", suspect);
        }
    }
    return {};
}

/// JSON escapes an emoji as two halves, which yaml-cpp refuses. YAML's own escape is for the whole.
std::string withWholeEscapes(std::string text)
{
    static const std::regex halves(R"(\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2}))", std::regex::icase);
    if (trimmed(text).find_first_of("[{") != 0 || !contains(text, "\\u")) {
        return text;
    }
    std::string whole;
    auto done = text.cbegin();
    for (std::smatch pair; std::regex_search(done, text.cend(), pair, halves); done = pair[0].second) {
        const auto bitsOf = [&pair](std::size_t half) { return std::stoul(pair.str(half), nullptr, 16) % 0x400; };
        whole += fmt::format("{}\\U{:08X}", pair.prefix().str(), 0x10000 + (bitsOf(1) * 0x400) + bitsOf(2));
    }
    return whole.append(done, text.cend());
}

constexpr std::size_t mostDocuments = 100;

Result<std::vector<NodePtr>> documentsOf(std::string_view text, const std::string& path, std::span<const int> lines,
                                         std::size_t most)
{
    if (text.size() > largestFile) {
        return failure(Problem{path, {}, "a YAML file may be at most 16 MB"});
    }
    // yaml-cpp accepts an unclosed quote if the text ends in a line break, swallowing every later setting.
    std::istringstream stream(withWholeEscapes(std::string(text)) + (text.ends_with('\n') ? "#" : "\n#"));
    try {
        YAML::Parser parser(stream);
        std::vector<NodePtr> documents;
        for (bool hasMore = true; hasMore && documents.size() < most;) {
            TreeBuilder builder(lines);
            hasMore = parser.HandleNextDocument(builder);
            documents.push_back(builder.root());
        }
        // A trailing "---" is harmless. A stray comma, though, yields empty documents without end.
        if (TreeBuilder next;
            parser.HandleNextDocument(next) && (!next.root()->isNull() || parser.HandleNextDocument(next))) {
            next.refuse(fmt::format("more than {} in the file, or text where none can be",
                                    most == 1 ? "one document" : counted(most, "document")));
        }
        return documents;
    } catch (const YAML::Exception& error) {
        const std::string cause = error.msg == YAML::ErrorMsg::EOF_IN_SCALAR ? "a quote is never closed" : error.msg;
        const int lastLine = static_cast<int>(std::ranges::count(text, '\n')) + (text.ends_with('\n') ? 0 : 1);
        const int line = std::clamp(error.mark.line + 1, 1, lastLine);
        return failure(Problem{path, line, "invalid YAML: " + cause + invisibleCause({path, std::string(text)}, line)});
    }
}

} // namespace

Result<NodePtr> parse(std::string_view text, const std::string& path, std::span<const int> lines)
{
    return documentsOf(text, path, lines, 1).map([](const std::vector<NodePtr>& documents) {
        return documents.front();
    });
}

Result<std::vector<NodePtr>> parseAll(std::string_view text, const std::string& path)
{
    return documentsOf(text, path, {}, mostDocuments);
}

} // namespace sweepscope::yaml
