#pragma once

#include "ui/workspace/explore_state.h"
#include "ui/workspace/page.h"

#include <QObject>

#include <functional>

class QAction;
class QMainWindow;

namespace sweepscope {

/// Every way in which the page on show leaves the window.
class ShareActions : public QObject {
    Q_OBJECT

public:
    ShareActions(ExploreState& shown, std::function<const Page&()> page, QString pasteFolder, QMainWindow& window);

    /// Copy for PR is the first.
    const QList<QAction*>& actions() const { return m_actions; }
    bool isComputing() const { return m_job.isRunning(); }

private:
    void enableWhatApplies();
    /// Says so where the page has none.
    std::optional<ShownChart> chart();

    void copyChart(bool withRows);
    void copyMarkdown();
    void copyCommand();
    void askToSaveChart();
    void askToSavePage();
    void askToExport();
    void askForFile(const QString& title, const QStringList& kinds, const QString& name,
                    const std::function<void(const std::string&)>& save);
    void tellOfFailure(const std::string& cause);

    ExploreState& m_shown;
    std::function<const Page&()> m_page;
    QString m_pasteFolder;
    QMainWindow& m_window;
    QList<QAction*> m_actions;
    QAction* m_command = nullptr;
    QString m_reportFolder;
    NewestJob m_job;
};

} // namespace sweepscope
