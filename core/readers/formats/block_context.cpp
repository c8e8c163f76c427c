#include "core/readers/formats/block_context.h"

#include "core/model/captions.h"
#include "core/readers/console/launch_facts.h"
#include "core/readers/path_hints.h"
#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/quick_hash.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

using namespace console;
using enum Launch::Kind;
using Launches = std::vector<const Launch*>;

/// What a program printed comes before what was typed, as the first value stays.
constexpr std::array kinds{ClientArguments, ClientCommand, ServerArguments, ServerCommand};

Launches ofKind(const std::vector<Launch>& launches, Launch::Kind kind)
{
    Launches found;
    for (const Launch& launch : launches) {
        if (launch.kind == kind) {
            found.push_back(&launch);
        }
    }
    return found;
}

/// For each block, the launches of one kind that may be its own. Those before a run of blocks belong to all of them,
/// or in order if there are as many. A report that gives none before its results may give them after.
std::vector<Launches> candidatesByBlock(const Transcript& transcript, Launch::Kind kind)
{
    const std::vector<Block>& blocks = transcript.blocks;
    std::vector<Launches> candidates(blocks.size());
    for (std::size_t first = 0, end = 0; first < blocks.size(); first = end) {
        end = first + 1;
        while (end < blocks.size() && ofKind(blocks[end].launches, kind).empty()) {
            ++end;
        }
        Launches launches = ofKind(blocks[first].launches, kind);
        const bool isPrinted = kind == ClientArguments || kind == ServerArguments;
        if (launches.empty() && !isPrinted && end - first == blocks.size()) {
            launches = ofKind(transcript.launchesAfterAll, kind);
        }
        const bool isOneDeployment =
            std::ranges::any_of(launches, [](const Launch* launch) { return isDisaggregated(*launch); });
        for (std::size_t i = first; i < end && !launches.empty(); ++i) {
            if (kind == ClientArguments) { // Printed anew for every run.
                candidates[first] = {launches.back()};
            } else if (isOneDeployment) {
                candidates[i] = {
                    *std::ranges::find_if(launches, [](const Launch* launch) { return isDisaggregated(*launch); })};
            } else if (launches.size() == end - first) {
                candidates[i] = {launches[i - first]};
            } else { // Of the servers that really started, the last is the one that ran.
                candidates[i] = isPrinted ? Launches{launches.back()} : launches;
            }
        }
    }
    return candidates;
}

/// Keeps the commands that fit best. One that serves several blocks may have been run with other counts, so there a
/// round number of requests is taken for what was asked, and not for what was left.
void keepBestFitting(Launches& clients, const Point& point, bool isShared)
{
    const double completed = point.figures[Metric::Completed].value_or(0);
    const bool isRound = completed > 0 && (std::fmod(completed, 50) == 0 || std::fmod(completed, 32) == 0);
    const bool hasGoodFit =
        std::ranges::any_of(clients, [&point](const Launch* each) { return fitOf(*each, point) == Fit::Well; });
    const Fit worst = hasGoodFit || (isShared && isRound) ? Fit::Well : Fit::IfRequestsWereLost;
    std::erase_if(clients, [&](const Launch* each) { return fitOf(*each, point) > worst; });
}

bool servesSeveral(const std::vector<Launches>& byBlock, std::size_t block)
{
    return !byBlock[block].empty() && ((block > 0 && byBlock[block - 1] == byBlock[block]) ||
                                       (block + 1 < byBlock.size() && byBlock[block + 1] == byBlock[block]));
}

/// Returns the launch that it took, if any.
const Launch* applyLaunch(const std::vector<Launches>& byBlock, std::size_t block, Launch::Kind kind, Point& point)
{
    Launches candidates = byBlock[block];
    const bool isClient = kind == ClientCommand || kind == ClientArguments;
    const bool wasOffered = !candidates.empty();
    if (kind == ClientCommand) {
        keepBestFitting(candidates, point, servesSeveral(byBlock, block));
    }
    if (candidates.size() == 1) {
        (isClient ? applyClient : applyServer)(*candidates.front(), point);
        return candidates.front();
    }
    if (wasOffered && (!isClient || !point.labels.has(Label::Dataset))) {
        addOnce(point.notes,
                Symbol(fmt::format("No {} command was taken for this result, as {}.", isClient ? "client" : "launch",
                                   candidates.empty() ? "none fits its figures" : "several may be its own")));
    }
    return nullptr;
}

std::vector<std::string> sidesByBlock(const std::vector<Block>& blocks)
{
    std::vector<Section> sections;
    std::ranges::transform(blocks, std::back_inserter(sections), &Block::section);
    return namedSidesOf(sections);
}

/// The two sides of a change are no one curve.
void applyCaption(const Block& block, const std::string& side, Point& point)
{
    const std::string name = curveName(block.section.caption);
    point.offerLabel(Label::Arm, side, Origin::nearbyText());
    point.caption = Symbol(side.empty() ? name : side);
}

} // namespace

BlockContext::BlockContext(const Transcript& transcript, std::string_view text)
    : m_transcript(transcript),
      m_textDigest(transcript.blocks.size() > 1 ? quickHash(text) : 0),
      m_sides(sidesByBlock(transcript.blocks))
{
    for (const Launch::Kind kind : kinds) {
        m_launches[kind] = candidatesByBlock(transcript, kind);
    }
}

void BlockContext::applyTo(Point& point, std::size_t block)
{
    std::map<Launch::Kind, const Launch*> taken;
    for (const Launch::Kind kind : kinds) {
        taken[kind] = applyLaunch(m_launches[kind], block, kind, point);
    }
    point.addTag(tag_keys::heading, join(m_transcript.blocks[block].section.headings, " / "), Tag::Kind::Heading);
    if (m_transcript.blocks.size() > 1) {
        const auto either = [&taken](Launch::Kind printed, Launch::Kind typed) {
            return taken[printed] != nullptr ? taken[printed] : taken[typed];
        };
        applyCaption(m_transcript.blocks[block], m_sides[block], point);
        point.replay =
            replayKeyOf(point, block, either(ClientArguments, ClientCommand), either(ServerArguments, ServerCommand));
    }
}

Symbol BlockContext::replayKeyOf(const Point& point, std::size_t block, const Launch* client, const Launch* server)
{
    // "Before" and "After" under one set of commands is a test plan, which was gone through twice.
    const bool showsOneServer = server != nullptr && (!servesSeveral(m_launches[ClientCommand], block) ||
                                                      point.setting("enable_prefix_caching") == "true");
    const std::string& side = point.label(Label::Arm).text();
    if (client == nullptr || promptsOf(*client).empty() || (showsOneServer ? namesABuild(side) : namesASide(side))) {
        return {};
    }
    const std::size_t start = m_firstBlocks.try_emplace(server, block).first->second;
    return Symbol(Digest::of(fmt::format("{} {} {}", m_textDigest, promptsOf(*client), start)));
}

} // namespace sweepscope
