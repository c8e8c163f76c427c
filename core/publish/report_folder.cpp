#include "core/publish/report_folder.h"

#include "core/readers/run_manifest.h"
#include "core/sources/folder_tree.h"
#include "core/sources/saving.h"
#include "core/sources/sha256.h"
#include "core/support/json/parser.h"
#include "core/support/json/writer.h"
#include "core/support/text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::string_view manifestFormat = "sweepscope-report";

/// Each a name and a hash. While an export is under way, a name may have two.
using WrittenFiles = std::set<std::pair<std::string, std::string>>;

/// Whatever git has made of its line ends.
std::string hashOf(std::string_view bytes)
{
    return contains(bytes, "\r\n") ? sha256OfBytes(replaced(bytes, "\r\n", "\n")) : sha256OfBytes(bytes);
}

class ReportFolder {
public:
    ReportFolder(std::string path, const std::set<std::string>& sources) : m_path(std::move(path)), m_sources(sources)
    {
    }

    Result<void> save(const std::map<std::string, std::string_view>& files)
    {
        if (auto read = readManifest(); !read) {
            return read;
        }
        WrittenFiles fresh;
        for (const auto& [name, bytes] : files) {
            fresh.emplace(name, hashOf(bytes));
        }
        WrittenFiles both = m_earlier;
        both.insert(fresh.begin(), fresh.end());
        for (const auto& [name, bytes] : files) {
            if (isASource(name)) {
                return failure(Problem{
                    pathOf(name), {}, "it is one of the sources, and would be overwritten; choose another folder"});
            }
            if (exists(name) && !isUnchangedIn(name, both)) {
                return failure(Problem{pathOf(name),
                                       {},
                                       "it was edited, or not written by an export, so it is not replaced; move it "
                                       "away, or choose another folder"});
            }
        }
        if (!QDir().mkpath(QString::fromStdString(m_path))) {
            return failure(Problem{m_path, {}, "this folder cannot be made"});
        }
        // First, so that an export that is killed leaves files which the next one knows.
        return writeManifest(both).and_then([&] { return write(files); }).and_then([&] {
            for (const auto& [name, hash] : m_earlier) {
                if (!files.contains(name) && !isASource(name) && isUnchangedIn(name, m_earlier)) {
                    QFile::remove(QString::fromStdString(pathOf(name)));
                }
            }
            return writeManifest(fresh);
        });
    }

private:
    std::string pathOf(std::string_view name) const { return fmt::format("{}/{}", m_path, name); }
    QFileInfo infoOf(std::string_view name) const { return QFileInfo(QString::fromStdString(pathOf(name))); }
    bool exists(std::string_view name) const { return infoOf(name).exists() || infoOf(name).isSymLink(); }

    bool isASource(std::string_view name) const
    {
        return exists(name) && std::ranges::any_of(m_sources, [file = infoOf(name)](const std::string& source) {
                   return fileNameOf(source) == fileNameOf(file.canonicalFilePath().toStdString()) &&
                          file == QFileInfo(QString::fromStdString(source));
               });
    }

    bool isUnchangedIn(const std::string& name, const WrittenFiles& written) const
    {
        return infoOf(name).isFile() &&
               written.contains({name, readBytes(pathOf(name), name).map(hashOf).value_or("")});
    }

    Result<void> readManifest()
    {
        const std::string path = pathOf(reportManifestFile);
        const std::string text = readTextFile(path, path).value_or("");
        json::Parser parser;
        const json::Value manifest = parser.parse(text, json::Arrays::Whole).value_or(json::Value());
        if (exists(reportManifestFile) && manifest["format"].text != manifestFormat) {
            return failure(
                Problem{path, {}, "it is damaged, or is not of a report; move it away, or choose another folder"});
        }
        for (const json::Value& file : manifest["files"].children) {
            // It may have been edited.
            if (!contains(file["name"].text, "/")) {
                m_earlier.emplace(file["name"].text, file["sha256"].text);
            }
        }
        return {};
    }

    Result<void> writeManifest(const WrittenFiles& written) const
    {
        json::Writer writer;
        writer.beginObject();
        writer.text("format", manifestFormat);
        writer.beginArray("files");
        for (const auto& [name, hash] : written) {
            writer.beginObject();
            writer.text("name", name);
            writer.text("sha256", hash);
            writer.end();
        }
        writer.end();
        return saveFile(pathOf(reportManifestFile), writer.finish());
    }

    /// The text comes last, so that it never links to a chart that is not there.
    Result<void> write(const std::map<std::string, std::string_view>& files) const
    {
        for (const bool isText : {false, true}) {
            for (const auto& [name, bytes] : files) {
                if (auto saved = name.ends_with(".md") == isText ? saveFile(pathOf(name), bytes) : Result<void>();
                    !saved) {
                    return saved;
                }
            }
        }
        return {};
    }

    std::string m_path;
    const std::set<std::string>& m_sources;
    WrittenFiles m_earlier;
};

} // namespace

Result<void> saveReportFiles(const std::string& folder, const std::map<std::string, std::string_view>& files,
                             const std::set<std::string>& sources)
{
    return ReportFolder(folder, sources).save(files);
}

} // namespace sweepscope
