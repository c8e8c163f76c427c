#pragma once

#include "core/render/text/table.h"

#include <functional>
#include <variant>

namespace sweepscope {

/// A figure to be read at a glance.
struct Tile {
    std::string value;
    std::string label;
    /// It says in words what the tone means.
    std::string note;
    Tone tone = Tone::Plain;
};

/// A document that is written as plain text, Markdown or HTML. Its texts are never taken for markup.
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
    /// What follows, up to the next Unfold, shows only once the reader asks. Its summary quotes nobody's text.
    struct Fold {
        std::string summary;
    };
    struct Unfold {};
    /// Only a web page shows them, as the sentence before says the same.
    struct Tiles {
        std::vector<Tile> items;
    };
    using Block = std::variant<Heading, Paragraph, List, Tasks, Table, Picture, Links, Command, Fold, Unfold, Tiles>;

    /// One without text, items or rows is left out.
    void add(Block block);
    /// Adds the heading only if the block is not empty.
    void addUnder(int level, std::string heading, Block block);

    /// Replaces each text but the URLs.
    void rewrite(const std::function<std::string(const std::string&)>& change);

    std::string text() const;
    std::string markdown() const;
    /// The body of a page. `draw` gives the markup of each picture.
    std::string html(const std::function<std::string(const Picture&)>& draw) const;

private:
    std::vector<Block> m_blocks;
};

} // namespace sweepscope
