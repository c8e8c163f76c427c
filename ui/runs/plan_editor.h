#pragma once

#include "core/bench/runner/prepared_run.h"
#include "ui/workspace/newest_job.h"
#include "ui/workspace/workspace_state.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;

namespace sweepscope {

class CodeView;
class PlanForm;

/// A plan as a form and as YAML, checked as it is typed.
class PlanEditor : public QWidget {
    Q_OBJECT
public:
    explicit PlanEditor(QWidget* parent = nullptr);

    /// Undo brings back the text before. `folder` is where its paths start.
    void setPlan(const std::string& text, const QString& folder);
    PlanDraft draft() const { return {text(), m_folder.toStdString()}; }
    /// Null while the text has changed since it was checked.
    const std::shared_ptr<const PreparedRun>& prepared() const { return m_prepared; }

Q_SIGNALS:
    void preparedChanged();
    /// By a template, a file or setPlan, as against an edit.
    void replaced();

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void useTemplate(int index);
    void askForFile(bool toSave);
    void open(const QString& path);
    void save(const QString& path);
    void replaceText(const std::string& text);
    std::string text() const;
    void takeChange();
    void check();
    void showProblems();

    QComboBox* m_templates;
    PlanForm* m_form;
    CodeView* m_yaml;
    QLabel* m_problems;
    QString m_folder;
    QTimer m_pause;
    bool m_isFormEditing = false;
    NewestJob m_job;
    std::shared_ptr<const PreparedRun> m_prepared;
};

} // namespace sweepscope
