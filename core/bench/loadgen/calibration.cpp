#include "core/bench/loadgen/calibration.h"

#include "core/support/json/writer.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"

#include <algorithm>

namespace sweepscope {
namespace {

using Method = PromptMaker::Method;

constexpr int probeTokens = 24;

struct Tokenizer {
    std::string_view path;
    std::string_view field;
};

/// Of vLLM and SGLang, of llama.cpp, and of TensorRT-LLM.
constexpr auto tokenizers =
    std::to_array<Tokenizer>({{"/tokenize", "prompt"}, {"/tokenize", "content"}, {"/_internal/tokenize", "prompt"}});

class Calibration {
public:
    Calibration(const LoadOrder& order, const RequestStyle& style, Progress& progress)
        : m_order(order), m_style(style), m_progress(progress), m_seed(order.seed)
    {
    }

    PromptMaker run(int tokens)
    {

        auto maker = fromTokenizer();
        if (!maker) {
            return fromUsage(tokens);
        }
        if (m_style.api == Api::Completions) {
            PromptMaker byIds = *maker;
            byIds.method = Method::TokenIds;
            byIds.ids = m_wordIds;
            if (const auto counted = countOf(byIds, probeTokens)) {
                byIds.overhead = *counted - probeTokens;
                return byIds;
            }
        }
        findOpeners(*maker);
        return *maker;
    }

private:
    /// Empty if the server does not tokenize.
    std::vector<double> tokenize(const std::string& text) const
    {
        json::Writer writer;
        writer.beginObject();
        writer.text("model", m_style.model);
        writer.text(m_tokenizer.field, text);
        const auto reply = exchange(m_order.endpoint, m_tokenizer.path, writer.finish(), Seconds(10), m_progress);
        json::Parser parser;
        return reply && reply->status == 200 ? parser.parse(reply->body).value_or(json::Value())["tokens"].numbers
                                             : std::vector<double>();
    }

    std::optional<PromptMaker> fromTokenizer()
    {

        std::vector<double> start;
        for (const Tokenizer& tokenizer : tokenizers) {
            m_tokenizer = tokenizer;
            start = tokenize("a");
            if (!start.empty()) {
                break;
            }
        }
        PromptMaker maker{Method::Tokenizer, {}, {}};
        for (const std::string_view word : promptWords()) {
            const std::vector<double> tokens = start.empty() ? start : tokenize("a " + std::string(word));
            if (tokens.size() <= start.size()) {
                return std::nullopt;
            }
            maker.words.push_back({word, static_cast<int>(tokens.size() - start.size())});
            // Those before may be special, and some tokenizers end with a special one too.
            if (const auto id = asCount(*std::ranges::mismatch(start, tokens).in2)) {
                addOnce(m_wordIds, *id);
            }
        }
        maker.openers = maker.words;
        return maker;
    }

    /// What a first word costs depends on the template before it, which only a request shows.
    void findOpeners(PromptMaker& maker)
    {
        constexpr std::size_t openers = 8;
        std::vector<PromptMaker::Word> found;
        for (const std::string_view word : promptWords().first(openers)) {
            const auto counted = countOf({Method::Tokenizer, {{word, 1}}, maker.words}, probeTokens);
            if (!counted) {
                return;
            }
            found.push_back({word, *counted - probeTokens + 1});
        }
        const int overhead = std::ranges::min(found, {}, &PromptMaker::Word::cost).cost - 1;
        for (PromptMaker::Word& word : found) {
            word.cost -= overhead;
        }
        maker.overhead = overhead;
        maker.openers = std::move(found);
    }

    PromptMaker fromUsage(int tokens)
    {
        constexpr int few = 2;
        constexpr int more = 26;
        PromptMaker maker = PromptMaker::uncalibrated();
        const auto ofFew = countOf(maker, few);
        const auto ofMore = countOf(maker, more);
        if (!ofFew || !ofMore || *ofMore <= *ofFew) {
            return maker;
        }
        double perWord = static_cast<double>(*ofMore - *ofFew) / (more - few);
        // A longer sample, but one that stays within any context that fits the real prompts.
        if (const int many = static_cast<int>(0.75 * (tokens - *ofFew) / perWord); many > more) {
            if (const auto ofMany = countOf(maker, many); ofMany && *ofMany > *ofMore) {
                perWord = static_cast<double>(*ofMany - *ofFew) / (many - few);
            }
        }
        maker.method = Method::Usage;
        maker.tokensPerCost = perWord;
        maker.overhead = *ofFew - few * perWord;
        return maker;
    }

    /// The server's count of a prompt that `maker` takes to have `tokens`.
    std::optional<int> countOf(const PromptMaker& maker, int tokens)
    {
        LoadOrder probe{m_order.endpoint, 1,
                        [&](std::size_t /*index*/) { return m_style.requestFor(maker.promptOf(tokens, ++m_seed), 1); }};
        probe.timeouts = m_order.timeouts;
        // The count holds even where the one token had no text.
        const std::vector<Reply> replies = generateLoad(probe, m_progress).replies;
        return replies.empty() || replies.front().inputTokens == 0 ? std::nullopt : replies.front().inputTokens;
    }

    const LoadOrder& m_order;
    const RequestStyle& m_style;
    Progress& m_progress;
    std::uint64_t m_seed;
    Tokenizer m_tokenizer;
    std::vector<int> m_wordIds;
};

} // namespace

PromptMaker calibratePrompts(const LoadOrder& order, const RequestStyle& style, int tokens, Progress& progress)
{
    return Calibration(order, style, progress).run(tokens);
}

} // namespace sweepscope
