#include "ui/runs/slurm_bar.h"

#include "core/bench/runner/child_process.h"
#include "core/support/shell/text.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QSettings>

namespace sweepscope {
namespace {

constexpr auto slurmKey = "runs/slurm";
constexpr auto sbatchKey = "runs/sbatch";

} // namespace

SlurmBar::SlurmBar(QSettings& settings, QWidget* parent)
    : QWidget(parent),
      m_hasSlurm(findProgram("sbatch", {}, {}).has_value()),
      m_isOn(new QCheckBox("Submit to Slurm")),
      m_arguments(new QLineEdit(settings.value(sbatchKey).toString()))
{
    m_isOn->setAccessibleName(m_isOn->text());
    m_isOn->setChecked(settings.value(slurmKey).toBool());
    m_arguments->setAccessibleName("Arguments of sbatch");
    m_arguments->setPlaceholderText("such as -p gpu --gpus 8 --time 60");
    m_arguments->setEnabled(m_isOn->isChecked());
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_isOn);
    layout->addWidget(m_arguments, 1);
    if (!m_hasSlurm) {
        hide();
    }

    const auto takeChange = [this, &settings] {
        settings.setValue(slurmKey, m_isOn->isChecked());
        settings.setValue(sbatchKey, m_arguments->text());
        m_arguments->setEnabled(m_isOn->isChecked());
        Q_EMIT changed();
    };
    connect(m_isOn, &QCheckBox::toggled, this, takeChange);
    connect(m_arguments, &QLineEdit::textChanged, this, takeChange);
}

std::optional<CommandLine> SlurmBar::arguments() const
{
    return m_hasSlurm && m_isOn->isChecked() ? std::optional(shell::splitArguments(m_arguments->text().toStdString()))
                                             : std::nullopt;
}

} // namespace sweepscope
