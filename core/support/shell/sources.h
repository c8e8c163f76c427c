#pragma once

#include "core/support/shell/text.h"
#include "core/support/text_file.h"

#include <map>

namespace sweepscope::shell {

/// The files that the offsets of a Text lead into, laid end to end: a value may pass through several scripts.
class Sources {
public:
    struct Place {
        TextFilePtr file;
        Position position;
    };

    Sources() = default;
    /// One file, whose offsets are its own.
    explicit Sources(const TextFilePtr& file) { add(file); }

    /// The offset of the file's first character.
    std::size_t add(const TextFilePtr& file);
    /// The whole file, which is added if it is new.
    Text textOf(const TextFilePtr& file);
    /// There must be a file.
    Place placeOf(std::size_t offset) const;

private:
    std::map<std::size_t, TextFilePtr> m_byStart;
    std::map<const TextFile*, std::size_t> m_starts;
    std::size_t m_end = 0;
};

} // namespace sweepscope::shell
