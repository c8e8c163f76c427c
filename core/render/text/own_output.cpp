#include "core/render/text/own_output.h"

#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <span>

namespace sweepscope {

OwnOutput ownOutputIn(std::string_view text)
{
    // A spreadsheet may have saved it again, with quotes or other separators.
    constexpr std::size_t longestHeader = 4096;
    std::string header(text.substr(0, std::min(text.find('\n'), longestHeader)));
    std::erase(header, '"');
    std::ranges::replace_if(header, [](char c) { return c == ';' || c == '\t'; }, ',');
    if (header.starts_with("id,status,bucket,path,format,")) {
        return OwnOutput::Runs;
    }
    // Of compare, front, front --at, history, arms, best and evals.
    constexpr std::array headers{"base_id,candidate_id,*",
                                 "model,workload,series,*,break_before*",
                                 "model,workload,series,*,front_from,front_to*",
                                 "model,workload,series,x,at,y,date,*",
                                 "id,model,workload,deployment,arm,spec,*",
                                 "model,workload,Rank,Series,*",
                                 "task,metric,score,stderr,samples,shots,floor,*"};
    const bool isReport = text.starts_with("# ") && contains(text, provenanceLine);
    if (isReport || std::ranges::any_of(headers, [&header](const char* glob) { return matchesGlob(header, glob); })) {
        return OwnOutput::Derived;
    }
    return trimmed(text).ends_with(printedMark) ? OwnOutput::Runs : OwnOutput::None;
}

std::string withoutRegion(std::string_view text)
{
    // The last, as a page may show the markers as an example before it uses them.
    const std::size_t end = text.rfind(regionEnd);
    const std::size_t begin = end == std::string_view::npos ? end : text.rfind(regionBegin, end);
    std::string kept(text);
    if (begin != std::string_view::npos) {
        const auto region = std::span(kept).subspan(begin, end - begin);
        std::ranges::replace_if(region, [](char c) { return c != '\n'; }, ' ');
    }
    return kept;
}

} // namespace sweepscope
