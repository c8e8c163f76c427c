#include "ui/dialogs/url_dialog.h"

#include "ui/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_status.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QWidget>

namespace sweepscope {

UrlDialog::UrlDialog(const QString& url, QSettings& settings, QWidget* parent)
    : RemoteDialog(
          "Open URL",
          "Downloads the results of a pull request, of an Actions run or of the InferenceX API. GitHub's token "
          "comes from GH_TOKEN, GITHUB_TOKEN or gh auth login.",
          "Open", settings, parent),
      m_url(addLine("&URL", "https://github.com/OWNER/NAME/pull/NUMBER", url)),
      m_follow(new QCheckBox("&Follow a run that is in progress")),
      m_logs(new QCheckBox("Also download its &logs")),
      m_models(makePicker("Model"))
{
    m_follow->setChecked(true);
    form().addRow(QString(), m_follow);
    form().addRow(QString(), m_logs);

    addHeading("Or from the InferenceX API");
    QPushButton* list = makeButton("List Models");
    list->setAutoDefault(false);
    m_models->setMinimumWidth(260);
    m_models->setEnabled(false);
    QWidget* row = inRow({m_models, list});
    row->setFocusProxy(list);
    addField("&Models", row);
    m_date = addLine("As of &date", "The latest; or like 2026-01-31");
    m_history = addLine("&History of", "None; or lengths like 8k/1k, or agentic");
    addServiceFields();
    form().addRow(new JobStatus(m_job));

    connect(list, &QPushButton::clicked, this, &UrlDialog::listModels);
    connect(m_models, &QComboBox::textActivated, this,
            [this](const QString& model) { m_url->setText("inferencex:" + model); });
    connect(m_url, &QLineEdit::textChanged, this, &UrlDialog::enableWhatApplies);
    enableWhatApplies();
    m_url->selectAll();
    m_url->setFocus();
    resize(640, 500);
}

QString UrlDialog::url() const
{
    return m_url->text().trimmed();
}

void UrlDialog::enableWhatApplies()
{
    const auto address = remote::parseAddress(textOf(*m_url));
    const bool isRows = address && std::holds_alternative<remote::RowsAddress>(*address);
    m_follow->setEnabled(!isRows);
    m_logs->setEnabled(!isRows);
    m_date->setEnabled(isRows);
    m_history->setEnabled(isRows);
}

void UrlDialog::listModels()
{
    showFault({});
    m_job.start([this, services = services()](remote::Activity& activity) {
        activity.say("asking for the models");
        m_job.post([this, models = remote::listModels({}, services, activity)] {
            m_models->clear();
            m_models->setEnabled(models.has_value());
            if (!models) {
                showFault(capitalised(models.error().what()));
                return;
            }
            for (const std::string& model : *models) {
                m_models->addItem(plain(model));
            }
            m_models->setPlaceholderText("Choose one");
            m_models->setCurrentIndex(-1);
            m_models->setFocus();
        });
    });
}

Outcome<void> UrlDialog::apply()
{
    auto address = remote::parseAddress(textOf(*m_url));
    if (!address) {
        return failure(capitalised(address.error()) + ".");
    }
    if (auto* rows = std::get_if<remote::RowsAddress>(&*address)) {
        const std::string date = textOf(*m_date);
        const std::string history = textOf(*m_history);
        if (rows->model.empty() || (!date.empty() && !history.empty())) {
            return failure(std::string(rows->model.empty() ? "Choose a model."
                                                           : "A history has all dates; leave one of the two empty."));
        }
        const Outcome<void> dated = date.empty() ? Outcome<void>() : rows->askAsOf(date);
        if (const auto asked = history.empty() ? dated : rows->askHistoryOf(history); !asked) {
            return failure(capitalised(asked.error()) + ".");
        }
    }
    m_request = {*address,
                 remote::cachedFolderOf(*address, services()),
                 {},
                 m_logs->isChecked(),
                 m_follow->isChecked() ? std::optional(remote::pollInterval()) : std::nullopt};
    return {};
}

} // namespace sweepscope
