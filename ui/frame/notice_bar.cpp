#include "ui/frame/notice_bar.h"

#include "core/support/text.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"

#include <QPushButton>
#include <QWidget>
#include <fmt/format.h>

namespace sweepscope {

NoticeBar::NoticeBar(Workspace& workspace)
    : m_workspace(workspace),
      m_gone(makeWrappingLabel("Sources that have gone")),
      m_close(makeButton("Dismiss")),
      m_goneRow(inRow({m_gone, m_close})),
      m_claims(makeWrappingLabel("Claims of the snapshot")),
      m_notes(new ChipBar("Notes of the snapshot"))
{
    m_gone->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    for (QWidget* part : std::initializer_list<QWidget*>{m_goneRow, m_claims, m_notes}) {
        column().addWidget(part);
    }
    connect(m_close, &QPushButton::clicked, this, [this] {
        setWarning({});
        if (const std::vector<std::string> gone = m_workspace.loader().loaded().gone; !gone.empty()) {
            m_workspace.close(gone);
        }
    });
    connect(&workspace, &Workspace::datasetChanged, this, &NoticeBar::rebuild);
    rebuild();
}

void NoticeBar::setWarning(const std::string& sentence)
{
    m_warning = sentence;
    rebuild();
}

void NoticeBar::rebuild()
{
    constexpr std::size_t mostInSight = 3;
    constexpr std::size_t longestInSight = 240;
    const std::vector<std::string>& gone = m_workspace.loader().loaded().gone;
    m_gone->setText(html(m_warning) +
                    (gone.empty() ? "" : " <b>No longer there:</b> " + html(joinAtMost(gone, 3)) + "."));
    m_close->setText(gone.empty() ? "Dismiss" : plain("Close " + counted(gone.size(), "Source")));
    m_goneRow->setVisible(!gone.empty() || !m_warning.empty());
    setTone(m_goneRow->isHidden() ? Tone::Plain : Tone::Doubtful);

    const Statements said = m_workspace.dataset()->statements();
    QStringList inSight;
    std::vector<Caveat> rest;
    for (const auto& [kind, texts] : {std::pair("Claimed:", &said.claims), std::pair("Not claimed:", &said.nonClaims),
                                      std::pair("Note:", &said.notes)}) {
        for (std::size_t i = 0; i < texts->size(); ++i) {
            const std::string& text = (*texts)[i];
            const bool isShown = texts != &said.notes && i < mostInSight;
            if (isShown) {
                inSight << QString("<b>%1</b> %2").arg(kind, html(shortened(text, longestInSight)));
            }
            if (!isShown || text.size() > longestInSight) {
                rest.push_back({false, fmt::format("{} {}", kind, text)});
            }
        }
    }
    m_claims->setText(inSight.join(" &nbsp; "));
    m_claims->setVisible(!inSight.empty());
    m_notes->setCaveats(rest);
    setVisible(!m_goneRow->isHidden() || !inSight.empty() || !rest.empty());
}

} // namespace sweepscope
