#pragma once

#include "core/render/text/table.h"

#include <functional>
#include <variant>

namespace sweepscope {

/// A document that is written as plain text or as Markdown. Its texts are never taken for markup.
class Prose {
public:
    struct Heading {
        int level = 1;
        std::string text;
    };
    struct Paragraph {
        std::string text;
        /// Set in bold before the text.
        std::string lead = {};
    };
    struct List {
        std::vector<Paragraph> items;
    };
    struct Task {
        bool isDone = false;
        Paragraph words;
    };
    /// A list with a box before each item.
    struct Tasks {
        std::vector<Task> items;
    };
    /// Only Markdown shows it. Both are URLs; without a dark one it is a plain image.
    struct Picture {
        std::string light;
        std::string dark;
        std::string description;
    };
    /// A line of links, each a name and a URL.
    struct Links {
        std::string lead;
        std::vector<std::pair<std::string, std::string>> targets;
    };
    struct Command {
        std::string line;
    };
    using Block = std::variant<Heading, Paragraph, List, Tasks, Table, Picture, Links, Command>;

    /// One without text, items or rows is left out.
    void add(Block block);
    /// Adds the heading only if the block is not empty.
    void addUnder(int level, std::string heading, Block block);

    /// Replaces each text but the URLs.
    void rewrite(const std::function<std::string(const std::string&)>& change);

    std::string text() const;
    std::string markdown() const;

private:
    std::vector<Block> m_blocks;
};

} // namespace sweepscope
