#include "core/support/shell/sources.h"

namespace sweepscope::shell {

std::size_t Sources::add(const TextFilePtr& file)
{
    const auto [entry, isNew] = m_starts.try_emplace(file.get(), m_end);
    if (isNew) {
        m_byStart[m_end] = file;
        m_end += file->text().size() + 1;
    }
    return entry->second;
}

Text Sources::textOf(const TextFilePtr& file)
{
    Text text;
    std::size_t offset = add(file);
    for (const char character : file->text()) {
        text.append(character, offset++);
    }
    return text;
}

Sources::Place Sources::placeOf(std::size_t offset) const
{
    const auto& [start, file] = *std::prev(m_byStart.upper_bound(offset));
    return {file, file->positionAt(offset - start)};
}

} // namespace sweepscope::shell
