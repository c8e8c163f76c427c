#pragma once

#include "ui/compare/compare_view.h"
#include "ui/widgets/path_field.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace sweepscope {

/// Where the two sides are chosen; and, under Options, how they are narrowed, paired and judged.
class SidesBar : public QWidget {
    Q_OBJECT

public:
    explicit SidesBar(Workspace& workspace);

    void showView(const CompareView& view);

private:
    struct SideFields {
        QComboBox* source = nullptr;
        QComboBox* date = nullptr;
        QLineEdit* filter = nullptr;
        PathField* recipes = nullptr;
    };

    SideFields makeSide(const QString& name);
    QWidget* makeOptions();
    QLineEdit* watched(QLineEdit* edit, const QString& name, const QString& hint);
    static void showSide(const SideFields& fields, const SideChoice& side, const std::vector<std::string>& dates,
                         const Dataset& dataset);
    static Outcome<void> readSide(const SideFields& fields, SideChoice& side);
    /// Passes what the fields say to the workspace, or says what is wrong with it.
    void submit();

    Workspace& m_workspace;
    SideFields m_base;
    SideFields m_candidate;
    QLineEdit* m_ignored;
    QLineEdit* m_thresholds;
    QCheckBox* m_allowsMissing;
    QPushButton* m_more;
    QLabel* m_fault;
};

} // namespace sweepscope
