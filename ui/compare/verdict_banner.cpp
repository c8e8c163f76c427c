#include "ui/compare/verdict_banner.h"

#include "core/render/text/comparison_digest.h"
#include "core/render/text/comparison_tables.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"

#include <QPushButton>
#include <QWidget>

#include <algorithm>
#include <span>

namespace sweepscope {

VerdictBanner::VerdictBanner(Workspace& workspace)
    : m_workspace(workspace),
      m_review(makeWrappingLabel("Outcome of the review")),
      m_verdict(makeWrappingLabel("Verdict")),
      m_tiles(new TileRow("Figures of the verdict")),
      m_figures(inRow({m_tiles})),
      m_why(makeWrappingLabel("Why")),
      m_caveats(new ChipBar("Caveats of the comparison")),
      m_pairAcross(makeButton("Pair across"))
{
    for (QWidget* part : std::initializer_list<QWidget*>{m_review, m_verdict, m_figures, m_why, m_caveats}) {
        column().addWidget(part);
    }
    column().addWidget(m_pairAcross, 0, Qt::AlignLeft);
    connect(m_pairAcross, &QPushButton::clicked, this, [this] {
        CompareChoice choice = sidesChosenIn(m_workspace);
        std::ranges::copy(m_ignorable, std::back_inserter(choice.ignored));
        m_workspace.editView([&choice](WindowView& view) { view.comparison = choice; });
    });
}

void VerdictBanner::showView(const CompareView& view)
{
    constexpr std::size_t longestSentence = 330;
    const Theme& theme = Theme::of(palette());
    const std::optional<ReviewNotes>& review = m_workspace.state().review;
    m_review->setText(review ? "<b>" + html("Review. " + review->outcome.lead) + "</b> " +
                                   inColour(html(review->outcome.text), theme.mutedText)
                             : "");
    m_review->setVisible(review.has_value());
    m_why->setText("<b>" + html(view.why.lead) + "</b> " + html(shortened(view.why.text, longestSentence)));
    m_why->setVisible(!view.why.text.empty());
    m_ignorable = view.comparison ? view.comparison->ignorable : std::vector<std::string>();
    m_pairAcross->setText(buttonText("Compare across " + listed(m_ignorable)));
    m_pairAcross->setVisible(!m_ignorable.empty());
    if (!view.comparison) {
        setTone(Tone::Plain);
        m_verdict->setText(html(view.comparison.error()));
        m_tiles->setTiles({});
        m_caveats->setCaveats({});
        return;
    }
    const Comparison& comparison = *view.comparison;
    const Tone tone = toneOf(comparison.verdict);
    const std::string& grounds = comparison.sentences.front();
    const bool isLong = grounds.size() > longestSentence / 2 && !gistOf(comparison).empty();
    setTone(tone);
    m_verdict->setText(asHeadline(inColour(html(headline(comparison.verdict)) + ":", theme.colourOf(tone))) +
                       html(isLong ? gistOf(comparison) + "." : shortened(grounds, longestSentence)));
    m_tiles->setTiles(tilesOf(comparison));
    std::vector<Caveat> notes = comparison.caveats;
    for (const std::string& sentence : std::span(comparison.sentences).subspan(isLong ? 0 : 1)) {
        notes.push_back({false, sentence});
    }
    notes.push_back({false, sidesOf(comparison).text});
    m_caveats->setCaveats(notes);
}

void VerdictBanner::setBrief(bool isBrief)
{
    m_figures->setVisible(!isBrief);
}

} // namespace sweepscope
