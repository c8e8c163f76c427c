#include "ui/dialogs/snapshot_dialog.h"

#include "ui/dialogs/error_text_box.h"
#include "ui/qt_text.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QWidget>

namespace sweepscope {

SnapshotDialog::SnapshotDialog(const ExploreView& view, bool isOfAComparison, const SnapshotRequest& earlier,
                               QWidget* parent)
    : FormDialog("Save snapshot",
                 QString("One file that opens anywhere without its sources, as this %1. It holds no prompts, generated "
                         "text or keys; home paths, private hosts and tokens are redacted.")
                     .arg(isOfAComparison ? "comparison" : "view"),
                 "Save…", parent),
      m_claims(addLines("&Claims", "What the results are meant to show, one on each line", earlier.statements.claims)),
      m_nonClaims(addLines("N&on-claims", "What they must not be taken to show", earlier.statements.nonClaims)),
      m_notes(addLines("&Notes", "Anything else that a reader should know", earlier.statements.notes)),
      m_denied(addLines("&Deny", "Regular expressions; nothing is saved if one matches", earlier.disclosure.denied)),
      m_errorText(new ErrorTextBox(earlier.disclosure.errorText)),
      m_onlyShown(new QCheckBox(plain("Only the " + counted(view.chart.points.size(), "point") + " on show")))
{

    addField("&Error text", m_errorText);
    form().addRow(QString(), m_onlyShown);
    m_onlyShown->setVisible(!isOfAComparison && view.chart.points.size() < view.dataset->points.size() &&
                            !view.chart.points.empty());
    m_claims->setFocus();
    resize(600, 480);
}

SnapshotRequest SnapshotDialog::request() const
{
    return {{},
            {linesOf(*m_notes), linesOf(*m_claims), linesOf(*m_nonClaims)},
            {m_errorText->chosen(), linesOf(*m_denied)}};
}

bool SnapshotDialog::wantsOnlyShownPoints() const
{
    return m_onlyShown->isChecked();
}

Outcome<void> SnapshotDialog::apply()
{
    return DeniedPatterns::of(linesOf(*m_denied)).map([](const DeniedPatterns& /*valid*/) {});
}

} // namespace sweepscope
