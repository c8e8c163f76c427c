#pragma once

#include "core/sources/snapshot/writing.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/workspace/explore_state.h"

class QCheckBox;
class QPlainTextEdit;
class QWidget;

namespace sweepscope {

class ErrorTextBox;

/// Asks for the author's words and for what to keep private. Its request has no path yet.
class SnapshotDialog : public FormDialog {
    Q_OBJECT
public:
    /// It opens with `earlier` filled in.
    SnapshotDialog(const ExploreView& view, bool isOfAComparison, const SnapshotRequest& earlier, QWidget* parent);

    SnapshotRequest request() const;
    bool wantsOnlyShownPoints() const;

private:
    Outcome<void> apply() override;
    QPlainTextEdit* m_claims;
    QPlainTextEdit* m_nonClaims;
    QPlainTextEdit* m_notes;
    QPlainTextEdit* m_denied;
    ErrorTextBox* m_errorText;
    QCheckBox* m_onlyShown;
};

} // namespace sweepscope
