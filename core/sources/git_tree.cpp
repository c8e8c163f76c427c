#include "core/sources/git_tree.h"

#include "core/recipes/file_kinds.h"
#include "core/sources/decoding.h"
#include "core/sources/git.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr double largestPreloaded = 1 << 20;
constexpr double largestBlob = 64 << 20;

class GitTree final : public FileTree {
public:
    GitTree(std::string folder, std::string revision) : m_folder(std::move(folder)), m_revision(std::move(revision)) {}

    /// Takes the output of ls-tree -r -l -z, and reads in one go the files that a lint will ask for.
    Outcome<void> load(std::string_view listing)
    {
        std::vector<std::string> wanted;
        for (const std::string_view line : split(listing, {"\0", 1})) {
            const auto fields = split(line.substr(0, line.find('\t')), " ");
            if (fields.size() != 4 || fields[1] != "blob") {
                continue;
            }
            const std::string path(line.substr(line.find('\t') + 1));
            const Blob& blob =
                m_blobs[path] = {std::string(fields[2]), fields[0] == "120000", parseNumber(fields[3]).value_or(0)};
            m_paths.push_back(path);
            if ((isRecipeName(path) || blob.isLink) && blob.size <= largestPreloaded) {
                wanted.push_back(blob.id);
            }
        }
        std::ranges::sort(m_paths);
        return fetch(wanted, m_contents);
    }

    const std::vector<std::string>& paths() const override { return m_paths; }
    std::string displayPath(const std::string& path) const override { return m_revision + ":" + path; }

    Result<std::string> read(const std::string& path) const override
    {
        constexpr int mostLinks = 8;
        std::string target = path;
        for (int links = 0; links <= mostLinks && m_blobs.contains(target); ++links) {
            const Blob& blob = m_blobs.at(target);
            const auto bytes = bytesOf(blob);
            if (!bytes) {
                return failure(Problem{displayPath(path), {}, bytes.error()});
            }
            if (!blob.isLink) {
                return decodeText(*bytes);
            }
            target = QDir::cleanPath(QString::fromStdString(fmt::format("{}/../{}", target, *bytes))).toStdString();
        }
        return failure(Problem{displayPath(path), {}, "no such file at this revision"});
    }

private:
    struct Blob {
        std::string id;
        bool isLink = false;
        double size = 0;
    };
    /// By object id.
    using Contents = std::map<std::string, std::string>;

    Outcome<void> fetch(const std::vector<std::string>& ids, Contents& contents) const
    {
        const auto output =
            ids.empty() ? std::string() : runGit(m_folder, {"cat-file", "--batch"}, {join(ids, "\n") + "\n"});
        if (!output) {
            return failure(output.error());
        }
        for (std::string_view rest = *output; contains(rest, "\n");) {
            const auto fields = split(rest.substr(0, rest.find('\n')), " ");
            rest.remove_prefix(rest.find('\n') + 1);
            if (fields.size() == 3) {
                const auto size = static_cast<std::size_t>(parseNumber(fields[2]).value_or(0));
                contents.try_emplace(std::string(fields[0]), rest.substr(0, size));
                rest.remove_prefix(std::min(size + 1, rest.size()));
            }
        }
        return {};
    }

    Outcome<std::string> bytesOf(const Blob& blob) const
    {
        if (const auto found = m_contents.find(blob.id); found != m_contents.end()) {
            return found->second;
        }
        if (blob.size > largestBlob) {
            return failure(std::string("larger than the limit of 64 MB for a file at a revision"));
        }
        Contents contents;
        if (!fetch({blob.id}, contents) || contents.empty()) {
            return failure(std::string("its content is not in this clone"));
        }
        return contents.begin()->second;
    }

    std::string m_folder;
    std::string m_revision;
    std::vector<std::string> m_paths;
    std::map<std::string, Blob> m_blobs;
    Contents m_contents;
};

} // namespace

Result<std::shared_ptr<const FileTree>> openRevision(const std::string& folder, const std::string& revision)
{
    const auto refuse = [&folder](std::string cause) { return failure(Problem{folder, {}, std::move(cause)}); };
    if (const auto repository = runGit(folder, {"rev-parse", "--git-dir"}); !repository) {
        return refuse(repository.error());
    }
    const auto id = runGit(folder, {"rev-parse", "--verify", "--end-of-options", revision + "^{tree}"});
    if (!id) {
        return refuse(fmt::format("the repository has no revision '{}'; a shallow clone may lack it", revision));
    }
    // In a working tree, this lists the folder alone, and relative to itself.
    const auto listing = runGit(folder, {"ls-tree", "-r", "-l", "-z", std::string(trimmed(*id))});
    auto tree = std::make_shared<GitTree>(folder, revision);
    if (const auto loaded = listing ? tree->load(*listing) : failure(listing.error()); !loaded) {
        return refuse(loaded.error());
    }
    return tree;
}

bool isBareRepository(const std::string& folder)
{
    const QDir dir(QString::fromStdString(folder));
    return dir.exists("HEAD") && dir.exists("objects") && dir.exists("refs");
}

std::string prefixInRepository(const std::string& folder)
{
    const QString start = QFileInfo(QString::fromStdString(folder)).canonicalFilePath();
    for (QDir dir(start); !start.isEmpty();) {
        if (dir.exists(".git")) {
            return dir.path() == start ? "" : dir.relativeFilePath(start).toStdString() + "/";
        }
        if (!dir.cdUp()) {
            break;
        }
    }
    return {};
}

} // namespace sweepscope
