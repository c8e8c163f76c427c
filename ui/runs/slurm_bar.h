#pragma once

#include "core/recipes/commands/server_command.h"

#include <QWidget>

#include <optional>

class QCheckBox;
class QLineEdit;
class QSettings;

namespace sweepscope {

/// Whether a run goes to Slurm, and with which of sbatch's arguments. It is remembered, and shows only where there is
/// an sbatch.
class SlurmBar : public QWidget {
    Q_OBJECT
public:
    explicit SlurmBar(QSettings& settings, QWidget* parent);

    /// Nothing for a run on this machine.
    std::optional<CommandLine> arguments() const;

Q_SIGNALS:
    void changed();

private:
    bool m_hasSlurm;
    QCheckBox* m_isOn;
    QLineEdit* m_arguments;
};

} // namespace sweepscope
