#pragma once

#include "core/bench/runner/run_folder.h"
#include "ui/widgets/path_field.h"
#include "ui/workspace/newest_job.h"

#include <QWidget>

class QSettings;

namespace sweepscope {

class TableView;

/// The folder in which new runs are made, and the runs that it holds.
class PastRuns : public QWidget {
    Q_OBJECT
public:
    explicit PastRuns(QSettings& settings, QWidget* parent = nullptr);

    QString folder() const;
    /// Makes a folder within it that no run has had. Empty if it cannot.
    std::string makeRunFolder(const std::string& name) const;
    /// Null if no listed run has that path.
    const PastRun* find(const std::string& path) const;
    void refresh();

Q_SIGNALS:
    void chosen(const std::string& path);
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void takeFolder();

    QSettings& m_settings;
    PathField* m_folder;
    TableView* m_table;
    std::vector<PastRun> m_runs;
    NewestJob m_job;
};

} // namespace sweepscope
