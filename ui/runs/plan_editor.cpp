#include "ui/runs/plan_editor.h"

#include "core/sources/folder_tree.h"
#include "core/sources/saving.h"
#include "ui/dialogs/message.h"
#include "ui/runs/plan_form.h"
#include "ui/theme/theme.h"
#include "ui/widgets/code_view.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QShowEvent>
#include <QTextBlock>
#include <QTextCursor>
#include <QVBoxLayout>

namespace sweepscope {
namespace {

constexpr std::string_view planName = "plan";

std::string templateAt(const QString& path)
{
    return readTextFile(path.toStdString(), path.toStdString()).value_or("");
}

struct Remark {
    std::optional<int> line;
    std::string text;
    bool isError = true;
};

std::vector<Remark> remarksOn(const PreparedRun& run)
{
    std::vector<Remark> remarks;
    remarks.reserve(run.problems.size());
    for (const Problem& problem : run.problems) {
        remarks.push_back(problem.path == planName ? Remark{problem.line, problem.message}
                                                   : Remark{{}, describe(problem)});
    }
    for (const Finding& finding : run.lint.findings) {
        if (finding.severity != Severity::Note) {
            remarks.push_back(
                {finding.locations.front().position.line, finding.message, finding.severity == Severity::Error});
        }
    }
    for (const std::string& warning : run.warnings) {
        remarks.push_back({{}, warning, false});
    }
    return remarks;
}

} // namespace

PlanEditor::PlanEditor(QWidget* parent)
    : QWidget(parent),
      m_templates(new QComboBox),
      m_form(new PlanForm),
      m_yaml(new CodeView(CodeView::Language::Recipe, "Plan")),
      m_problems(makeWrappingLabel("Plan problems"))
{
    m_templates->setAccessibleName("Template");
    m_templates->setPlaceholderText("Start from a template");
    m_templates->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const QFileInfo& file : QDir(":/plans").entryInfoList()) {
        // Each has its title in a comment on its first line.
        const QString title = QString::fromStdString(templateAt(file.filePath())).section('\n', 0, 0).mid(2);
        m_templates->insertItem(file.baseName().startsWith("simulated") ? 0 : m_templates->count(), title,
                                file.filePath());
    }
    m_yaml->setReadOnly(false);
    m_yaml->setTabChangesFocus(true);
    m_yaml->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_problems->setTextInteractionFlags(Qt::TextBrowserInteraction);
    auto* open = new QPushButton("Open Plan…");
    auto* save = new QPushButton("Save Plan…");

    auto* bar = new QHBoxLayout;
    bar->addWidget(m_templates, 1);
    bar->addWidget(open);
    bar->addWidget(save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(bar);
    layout->addWidget(m_form);
    layout->addWidget(m_yaml, 1);
    layout->addWidget(m_problems);

    m_pause.setSingleShot(true);
    m_pause.setInterval(200);
    connect(&m_pause, &QTimer::timeout, this, [this] { check(); });
    connect(m_templates, &QComboBox::activated, this, &PlanEditor::useTemplate);
    connect(open, &QPushButton::clicked, this, [this] { askForFile(false); });
    connect(save, &QPushButton::clicked, this, [this] { askForFile(true); });
    connect(m_yaml, &QPlainTextEdit::textChanged, this, &PlanEditor::takeChange);
    connect(m_form, &PlanForm::edited, this, [this](const PlanField& field, const QString& value) {
        const QScopedValueRollback editing(m_isFormEditing, true);
        replaceText(withField(text(), field, value.toStdString()));
    });
    connect(m_problems, &QLabel::linkActivated, this, [this](const QString& line) {
        m_yaml->setTextCursor(QTextCursor(m_yaml->document()->findBlockByNumber(line.toInt() - 1)));
        m_yaml->setFocus();
    });
}

void PlanEditor::showEvent(QShowEvent* /*event*/)
{
    if (m_folder.isEmpty()) {
        useTemplate(m_templates->findData(plain(demoPlanPath)));
        m_yaml->document()->clearUndoRedoStacks();
    } else {
        // A program or file that was missing may be there now.
        m_pause.start();
    }
}

void PlanEditor::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_prepared) {
        showProblems();
    }
}

std::string PlanEditor::text() const
{
    return m_yaml->toPlainText().toStdString();
}

void PlanEditor::replaceText(const std::string& text)
{
    QTextCursor all(m_yaml->document());
    all.select(QTextCursor::Document);
    all.insertText(QString::fromStdString(text));
}

void PlanEditor::setPlan(const std::string& text, const QString& folder)
{
    m_folder = folder.isEmpty() ? QDir::currentPath() : folder;
    m_templates->setCurrentIndex(-1);
    replaceText(text);
    m_yaml->moveCursor(QTextCursor::Start);
    Q_EMIT replaced();
}

void PlanEditor::useTemplate(int index)
{
    setPlan(templateAt(m_templates->itemData(index).toString()), {});
    m_templates->setCurrentIndex(index);
}

void PlanEditor::askForFile(bool toSave)
{
    auto* dialog =
        new QFileDialog(this, toSave ? "Save Plan" : "Open Plan", m_folder, "Plans (*.yaml *.yml);;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(toSave ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setFileMode(toSave ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    dialog->setDefaultSuffix(toSave ? "yaml" : "");
    connect(dialog, &QFileDialog::fileSelected, this, toSave ? &PlanEditor::save : &PlanEditor::open);
    dialog->open();
}

void PlanEditor::open(const QString& path)
{
    constexpr qint64 largestPlan = 1 << 20;
    const std::string name = path.toStdString();
    const auto read = QFileInfo(path).size() > largestPlan ? failure(Problem{name, {}, "is too large to be a plan"})
                                                           : readTextFile(name, name);
    if (read) {
        setPlan(*read, QFileInfo(path).absolutePath());
    } else {
        showMessage(*this, QMessageBox::Warning, "Open Plan", plain(describe(read.error())));
    }
}

void PlanEditor::save(const QString& path)
{
    if (const auto saved = saveFile(path.toStdString(), text()); !saved) {
        showMessage(*this, QMessageBox::Warning, "Save Plan", plain(describe(saved.error())));
        return;
    }
    m_folder = QFileInfo(path).absolutePath();
    takeChange();
}

void PlanEditor::takeChange()
{
    if (!m_isFormEditing) {
        m_form->showPlan(text());
    }
    m_job.drop();
    m_prepared.reset();
    m_pause.start();
    Q_EMIT preparedChanged();
}

void PlanEditor::check()
{
    m_job.start(
        [plan = text(), folder = m_folder.toStdString()] {
            return prepareRun(plan, std::string(planName), folder, Purpose::Run);
        },
        [this](auto prepared) {
            m_prepared = std::move(prepared);
            showProblems();
            Q_EMIT preparedChanged();
        });
}

void PlanEditor::showProblems()
{
    constexpr qsizetype mostShown = 4;
    const Theme& theme = Theme::of(palette());
    const std::vector<Remark> remarks = remarksOn(*m_prepared);
    std::map<int, QColor> lines;
    QStringList shown;
    for (const Remark& remark : remarks) {
        const QColor colour = remark.isError ? theme.error : theme.warning;
        const QString kind =
            QString("<b style='color:%1'>%2</b>").arg(colour.name(), remark.isError ? "Error" : "Warning");
        const int line = remark.line.value_or(0);
        lines.try_emplace(line, colour);
        shown << kind + (line > 0 ? QString(" in <a href='%1'>line %1</a>").arg(line) : "") + ": " +
                     html(shortened(remark.text, 300));
    }
    if (shown.size() > mostShown) {
        shown = shown.first(mostShown) << QString("and %1 more").arg(shown.size() - mostShown);
    }
    m_yaml->underline(lines);
    m_problems->setText(shown.join("<br>"));
    m_problems->setVisible(!shown.empty());
}

} // namespace sweepscope
