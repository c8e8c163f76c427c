#include "core/recipes/documents.h"

#include "core/base/parallel.h"
#include "core/yaml/parser.h"

#include <algorithm>

namespace sweepscope {

bool Documents::has(const std::string& path) const
{
    return std::ranges::binary_search(m_tree.paths(), path);
}

std::span<const std::string> Documents::startingWith(const std::string& prefix) const
{
    const auto first = std::ranges::lower_bound(m_tree.paths(), prefix);
    return {first, std::partition_point(first, m_tree.paths().end(),
                                        [&](const std::string& path) { return path.starts_with(prefix); })};
}

TextFilePtr Documents::text(const std::string& path)
{
    const auto [entry, isNew] = m_texts.try_emplace(path);
    if (isNew && m_prepared.contains(path)) {
        entry->second = m_prepared.at(path).file;
    } else if (isNew) {
        if (auto text = m_tree.read(path)) {
            entry->second = std::make_shared<const TextFile>(m_isExternal ? m_tree.displayPath(path) : path,
                                                             std::move(*text), m_tree.diskPath(path));
        } else {
            m_problems.push_back(text.error());
        }
    }
    return entry->second;
}

const Document& Documents::yaml(const std::string& path)
{
    const auto [entry, isNew] = m_documents.try_emplace(path);
    Document& document = entry->second;
    if (isNew) {
        document.file = text(path);
    }
    if (isNew && m_prepared.contains(path)) {
        document = m_prepared.at(path);
    } else if (isNew && document.file) {
        if (const auto root = yaml::parse(document.file->text(), m_tree.displayPath(path))) {
            document.root = *root;
        } else {
            m_problems.push_back(root.error());
        }
    }
    return document;
}

void Documents::prepare(const std::vector<std::string>& paths)
{
    std::vector<Document> documents(paths.size());
    forEachIndex(paths.size(), 1, [&](std::size_t i) {
        const std::string& path = paths[i];
        if (auto text = m_tree.read(path)) {
            const auto file = std::make_shared<const TextFile>(path, std::move(*text), m_tree.diskPath(path));
            documents[i] = {file, yaml::parse(file->text(), path).value_or(nullptr)};
        }
    });
    std::ranges::for_each(documents, [this](const Document& each) { adopt(each); });
}

void Documents::adopt(const Document& document)
{
    if (document.root) {
        m_prepared.emplace(document.file->path(), document);
    }
}

void Documents::complain(const std::string& path, int line, std::string message)
{
    m_problems.push_back({m_tree.displayPath(path), line, std::move(message)});
}

std::vector<TextFilePtr> Documents::filesRead() const
{
    std::vector<TextFilePtr> files;
    for (const auto& [path, file] : m_texts) {
        if (file) {
            files.push_back(file);
        }
    }
    return files;
}

} // namespace sweepscope
