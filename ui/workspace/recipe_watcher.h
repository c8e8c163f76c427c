#pragma once

#include "core/lint/linter.h"

#include <QFileSystemWatcher>
#include <QMap>
#include <QObject>
#include <QTimer>

namespace sweepscope {

/// Tells when a YAML file or script is saved, added or removed in a folder that a lint has read from.
class RecipeWatcher : public QObject {
    Q_OBJECT
public:
    explicit RecipeWatcher(QObject* parent = nullptr);

    void watch(const LintReport& report);

Q_SIGNALS:
    void changed();

private:
    void check();

    QFileSystemWatcher m_watcher;
    /// An editor saves in several steps.
    QTimer m_pause;
    /// What each folder held when it was last looked at, so that an editor's swap files start no lint.
    QMap<QString, QString> m_listings;
};

} // namespace sweepscope
