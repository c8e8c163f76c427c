#include "core/sources/snapshot/verification.h"

#include "core/render/text/document.h"
#include "core/sources/folder_tree.h"
#include "core/sources/snapshot/source_index.h"
#include "core/support/text.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using State = Verification::SourceState;

State stateOf(const std::string& path, const std::string& sha256)
{
    // Never a device or a pipe, which a snapshot could name.
    const auto hash = QFileInfo(QString::fromStdString(path)).isFile() ? snapshot::sha256OfFile(path).value_or("") : "";
    if (hash.empty()) {
        return State::NotAtHand;
    }
    return hash == sha256 ? State::Unchanged : State::Changed;
}

std::vector<std::string> sourcesThatAre(State wanted, const Verification& verification)
{
    std::vector<std::string> names;
    for (const auto& [name, state] : verification.sources) {
        if (state == wanted) {
            names.push_back(name);
        }
    }
    return names;
}

std::string asJson(const Result<Verification>& verification)
{
    json::Writer writer = beginDocument();
    writer.literal("verified", verification && verification->passed() ? "true" : "false");
    if (!verification) {
        return finishDocument(writer, {verification.error()});
    }
    const Snapshot& snapshot = verification->snapshot;
    writer.literal("intact", snapshot.summary.isIntact ? "true" : "false");
    writer.texts("edited_points", snapshot.editedPoints);
    writer.beginArray("sources");
    for (const auto& [name, state] : verification->sources) {
        constexpr std::array states{"unchanged", "changed", "not-at-hand"};
        writer.beginObject();
        writer.text("path", name);
        writer.text("state", states.at(static_cast<std::size_t>(state)));
        writer.end();
    }
    writer.end();
    return finishDocument(writer, snapshot.problems);
}

std::string asText(const Verification& verification)
{
    const Snapshot& snapshot = verification.snapshot;
    std::string text;
    const auto say = [&text](const std::string& line) { text += printable(line) + '\n'; };
    for (const std::string& line : snapshot.summary.statements.lines()) {
        say(line);
    }
    if (snapshot.summary.isIntact) {
        say(fmt::format("The snapshot is as it was saved: {}.", counted(snapshot.points.size(), "point")));
    } else if (snapshot.editedPoints.empty()) {
        say("The snapshot was edited after it was saved: a point was added or removed, or something outside the points "
            "was changed.");
    } else {
        say(fmt::format("The snapshot was edited after it was saved, in {}: {}.",
                        counted(snapshot.editedPoints.size(), "point"), joinAtMost(snapshot.editedPoints, 10)));
    }
    const auto changed = sourcesThatAre(State::Changed, verification);
    for (const std::string& name : changed) {
        say("This source has changed: " + name);
    }
    const std::size_t absent = sourcesThatAre(State::NotAtHand, verification).size();
    say(fmt::format("Sources: {} unchanged, {} changed, {} not found{}.",
                    verification.sources.size() - changed.size() - absent, changed.size(), absent,
                    absent > 0 ? " (--sources DIR says where they are)" : ""));
    return text + (verification.passed() ? "Verified.\n" : "Not verified.\n");
}

} // namespace

bool Verification::passed() const
{
    return snapshot.summary.isIntact && snapshot.problems.empty() && sourcesThatAre(State::Changed, *this).empty();
}

Result<Verification> verifySnapshot(const std::string& path, const std::string& sourceFolder)
{
    const auto text = readTextFile(path == "-" ? "/dev/stdin" : path, path);
    if (!text || !isSnapshot(*text)) {
        return failure(text ? Problem{path, {}, "not a Sweepscope snapshot"} : text.error());
    }
    if (!sourceFolder.empty() && !QFileInfo(QString::fromStdString(sourceFolder)).isDir()) {
        return failure(Problem{sourceFolder, {}, "no such folder"});
    }
    auto snapshot = readSnapshot(
        *text, {nullptr, path, path, QFileInfo(QString::fromStdString(path)).canonicalFilePath().toStdString()});
    if (!snapshot) {
        return failure(snapshot.error());
    }
    Verification verification{std::move(*snapshot), {}};
    const std::string folder = sourceFolder.empty() ? verification.snapshot.sourceFolder : sourceFolder;
    for (const auto& [name, sha256] : verification.snapshot.hashes) {
        verification.sources[name] =
            folder.empty() ? State::NotAtHand : stateOf(fmt::format("{}/{}", folder, name), sha256);
    }
    return verification;
}

std::string verificationReport(const Result<Verification>& verification, OutputFormat format)
{
    if (format == OutputFormat::Json) {
        return asJson(verification);
    }
    return verification ? asText(*verification) : "";
}

} // namespace sweepscope
