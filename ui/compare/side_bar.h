#pragma once

#include "ui/state/compare_state.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace sweepscope {

/// Where the two sides are chosen, and how they are paired and judged.
class SideBar : public QWidget {
    Q_OBJECT

public:
    explicit SideBar(CompareState& state, QWidget* parent = nullptr);

private:
    struct SideFields {
        QComboBox* source = nullptr;
        QComboBox* date = nullptr;
        QLineEdit* filter = nullptr;
    };

    SideFields makeSide(const QString& name);
    QLineEdit* makeLine(const QString& name, const QString& hint);
    void showView();
    static void showSide(const SideFields& fields, const SideChoice& side, const CompareView& view);
    /// Passes what the fields say to the state, or says what is wrong with it.
    void submit();

    CompareState& m_state;
    SideFields m_base;
    SideFields m_candidate;
    QLineEdit* m_only;
    QLineEdit* m_ignored;
    QLineEdit* m_thresholds;
    QLabel* m_fault;
};

} // namespace sweepscope
