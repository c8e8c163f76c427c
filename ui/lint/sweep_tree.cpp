#include "ui/lint/sweep_tree.h"

#include "core/lint/namesakes.h"
#include "core/render/text/lint_report.h"
#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_tree.h"

#include <QCheckBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QTreeWidgetItemIterator>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::array filterNames{"Errors", "Warnings", "Notes", "Waived", "Not checked", "Clean"};
constexpr std::array standings{"error", "warning", "note", "waived", "not checked", "clean"};

} // namespace

SweepTree::SweepTree()
    : Card({}, gridUnit),
      m_search(makeSearchField("Search findings")),
      m_tree(makeTwoColumnTree("Findings", 0)),
      m_coverage(new QLabel)
{

    m_search->setPlaceholderText("Search sweeps, rules, files and messages");

    m_tree->setUniformRowHeights(true);

    auto* layout = new QGridLayout;
    column().addLayout(layout);
    layout->setSpacing(4);
    layout->addWidget(m_search, 0, 0, 1, 3);
    for (int i = 0; i < std::ssize(filterNames); ++i) {
        auto* box = new QCheckBox(filterNames.at(static_cast<std::size_t>(i)));
        box->setAccessibleName(box->text());
        box->setChecked(true);
        m_filters[static_cast<Kind>(i)] = box;
        layout->addWidget(box, 1 + i / 3, i % 3);
        connect(box, &QCheckBox::toggled, this, &SweepTree::filter);
    }
    layout->addWidget(m_tree, 3, 0, 1, 3);
    m_coverage->setAccessibleName("Coverage");
    m_coverage->setWordWrap(true);
    m_coverage->setForegroundRole(QPalette::PlaceholderText);
    layout->addWidget(m_coverage, 4, 0, 1, 3);

    connect(m_search, &QLineEdit::textChanged, this, &SweepTree::filter);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        m_chosenKey = item ? m_rows.at(item).key : QStringList();
        Q_EMIT currentChanged();
        Q_EMIT userChose();
    });
}

void SweepTree::showDataset(const std::shared_ptr<const Dataset>& dataset, const std::vector<std::string>& key)
{
    const bool isOtherRow = !key.empty() && key != chosenKey();
    if (isOtherRow) {
        m_chosenKey.clear();
        std::ranges::transform(key, std::back_inserter(m_chosenKey), &QString::fromStdString);
    }
    if (std::exchange(m_dataset, dataset) != dataset || isOtherRow) {
        m_coverage->setText(plain(coverageLine(m_dataset->lint)));
        m_coverage->setVisible(!m_dataset->lint.covered.empty());
        rebuild();
    }
}

std::vector<std::string> SweepTree::chosenKey() const
{
    std::vector<std::string> key;
    std::ranges::transform(m_chosenKey, std::back_inserter(key),
                           [](const QString& part) { return part.toStdString(); });
    return key;
}

LintChoice SweepTree::current() const
{
    const auto row = m_rows.find(m_tree->currentItem());
    return row == m_rows.end() ? LintChoice() : row->second.choice;
}

void SweepTree::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        rebuild();
    }
}

void SweepTree::rebuild()
{
    std::map<QStringList, bool> wasExpanded;
    for (const auto& [item, row] : m_rows) {
        wasExpanded[row.key] = item->isExpanded();
    }
    const int scrolled = m_tree->verticalScrollBar()->value();
    {
        const QSignalBlocker quiet(m_tree);
        m_tree->clear();
        m_rows.clear();
        QTreeWidgetItem* root = m_tree->invisibleRootItem();
        for (const Problem& problem : m_dataset->problems) {
            const QString name = plain(fileNameOf(problem.path));
            addRow(root, plain(problem.path), {name, "unreadable"},
                   {{.problem = &problem}, {}, Kind::Error, plain(describe(problem))});
        }
        const auto labels = sweepLabels(m_dataset->lint);
        for (const auto& tree : m_dataset->lint.trees) {
            for (const Sweep& sweep : tree->recipes.sweeps) {
                addSweep(*tree, sweep, plain(labels.at(&sweep)));
            }
        }
        // A stale waiver may name a sweep that does not exist.
        for (const Finding& finding : m_dataset->lint.findings) {
            if (std::ranges::count(finding.origin->recipes.sweeps, finding.sweep, &Sweep::name) == 0) {
                addFinding(root, {.tree = finding.origin}, finding);
            }
        }
        addResults();
        addStrayFiles();
        QList<QTreeWidgetItem*> sweeps = root->takeChildren();
        for (QTreeWidgetItem* sweep : sweeps) {
            summarise(*sweep);
        }
        std::ranges::stable_sort(sweeps, {}, [this](const QTreeWidgetItem* item) { return m_rows.at(item).kind; });
        root->addChildren(sweeps);
        for (QTreeWidgetItemIterator item(m_tree); *item; ++item) {
            const Row& row = m_rows.at(*item);
            (*item)->setExpanded(
                wasExpanded.try_emplace(row.key, row.kind <= Kind::Waived || sweeps.size() == 1).first->second);
        }
        filter();
        m_tree->doItemsLayout();
        m_tree->verticalScrollBar()->setValue(scrolled);
        restoreChoice();
    }
    Q_EMIT currentChanged();
}

QTreeWidgetItem* SweepTree::addRow(QTreeWidgetItem* parent, const QString& key, const QStringList& texts, Row row)
{
    auto* item = new QTreeWidgetItem(parent, texts);
    item->setToolTip(0, tooltip(texts.front().toStdString()));
    item->setForeground(1, palette().placeholderText());
    if (const auto above = m_rows.find(parent); above != m_rows.end()) {
        row.key = above->second.key;
        row.searched += " " + above->second.searched;
    }
    row.key << key;
    m_rows[item] = std::move(row);
    return item;
}

void SweepTree::addSweep(const LintedTree& tree, const Sweep& sweep, const QString& name)
{
    QTreeWidgetItem* item = addRow(m_tree->invisibleRootItem(), name, {name}, {{&tree, &sweep}, {}, Kind::Clean, name});
    std::map<const Block*, QTreeWidgetItem*> parents{{nullptr, item}};
    std::map<std::string, int> namesakes;
    for (const Block& block : sweep.blocks) {
        const QString title = plain(block.name.empty() ? "Settings" : block.name);
        const Kind kind = block.recipes().empty() ? Kind::Unchecked : Kind::Clean;
        parents[&block] = addRow(item, title + QString::number(++namesakes[block.name]), {title},
                                 {{&tree, &sweep, &block}, {}, kind, title});
    }
    for (const Finding& finding : m_dataset->lint.findings) {
        if (isAbout(finding, tree, sweep)) {
            addFinding(parents[finding.curve], {&tree, &sweep, finding.curve}, finding);
        }
    }
    for (const Unchecked& unchecked : m_dataset->lint.unchecked) {
        if (unchecked.of == &sweep && std::ranges::count(sweep.blocks, unchecked.what, &Block::name) == 0) {
            addRow(item, plain(unchecked.what), {plain(unchecked.what)},
                   {{.tree = &tree, .sweep = &sweep, .unchecked = &unchecked},
                    {},
                    Kind::Unchecked,
                    plain(unchecked.what + " " + unchecked.reason)});
        }
    }
}

void SweepTree::addStrayFiles()
{
    QTreeWidgetItem* parent = nullptr;
    for (const Unchecked& unchecked : m_dataset->lint.unchecked) {
        if (!unchecked.sweep.empty()) {
            continue;
        }
        const QString title = "Other files";
        parent =
            parent ? parent : addRow(m_tree->invisibleRootItem(), title, {title}, {{}, {}, Kind::Unchecked, title});
        addRow(parent, plain(unchecked.what), {plain(unchecked.what)},
               {{.unchecked = &unchecked}, {}, Kind::Unchecked, plain(unchecked.what + " " + unchecked.reason)});
    }
}

void SweepTree::addResults()
{
    std::map<std::string, QTreeWidgetItem*> curves;
    for (const Finding& finding : m_dataset->checks) {
        QTreeWidgetItem*& curve = curves[finding.where()];
        if (!curve) {
            const QString name =
                plain(finding.sweep == "*" ? "Results of many series" : "Results of " + finding.where());
            curve = addRow(m_tree->invisibleRootItem(), name, {name}, {{}, {}, Kind::Clean, name});
        }
        addFinding(curve, {}, finding);
    }
}

void SweepTree::addFinding(QTreeWidgetItem* parent, LintChoice choice, const Finding& finding)
{
    choice.finding = &finding;
    std::string searched = std::string(finding.rule) + " " + finding.message;
    for (const Location& location : finding.locations) {
        searched += " " + location.file->path();
    }
    // A rule may have a finding of each severity in one block.
    const auto earlier = std::ranges::count_if(finding.origin ? m_dataset->lint.findings : m_dataset->checks,
                                               [&finding](const Finding& other) {
                                                   return other.rule == finding.rule && other.sweep == finding.sweep &&
                                                          other.curve == finding.curve && &other < &finding;
                                               });
    addRow(parent, plain(finding.rule) + QString::number(earlier), {plain(finding.rule)},
           {choice, {}, finding.waiver ? Kind::Waived : static_cast<Kind>(finding.severity), plain(searched)});
}

/// A row takes on the gravest kind among its children.
SweepTree::Kind SweepTree::summarise(QTreeWidgetItem& item)
{
    Row& row = m_rows.at(&item);
    bool hasCleanPart = false;
    for (int i = 0; i < item.childCount(); ++i) {
        const Kind kind = summarise(*item.child(i));
        hasCleanPart = hasCleanPart || kind == Kind::Clean;
        row.kind = std::min(row.kind, kind);
    }
    const Theme& theme = Theme::of(palette());
    const std::array colours{theme.error, theme.warning, theme.accent, theme.mutedText};
    const auto index = static_cast<std::size_t>(row.kind);
    if (index < colours.size() && (item.childCount() == 0 || item.parent() == nullptr)) {
        item.setIcon(0, dotIcon(colours.at(index)));
    }
    if (item.text(1).isEmpty() && (item.childCount() == 0 || row.kind > Kind::Waived)) {
        item.setText(1, row.kind == Kind::Unchecked && hasCleanPart ? "partly checked" : standings.at(index));
    }
    return row.kind;
}

/// Returns whether the row is shown: a parent is, if any of its children is.
bool SweepTree::applyFilters(QTreeWidgetItem& item, const QStringList& words)
{
    const Row& row = m_rows.at(&item);
    bool isShown = item.childCount() == 0 && m_filters.at(row.kind)->isChecked() &&
                   std::ranges::all_of(
                       words, [&row](const QString& word) { return row.searched.contains(word, Qt::CaseInsensitive); });
    for (int i = 0; i < item.childCount(); ++i) {
        isShown = applyFilters(*item.child(i), words) || isShown;
    }
    item.setHidden(!isShown);
    return isShown;
}

void SweepTree::filter()
{
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    for (int i = 0; i < m_tree->topLevelItemCount(); ++i) {
        applyFilters(*m_tree->topLevelItem(i), words);
    }
}

void SweepTree::restoreChoice()
{
    QTreeWidgetItem* nearest = nullptr;
    QTreeWidgetItem* firstFault = nullptr;
    for (QTreeWidgetItemIterator item(m_tree, QTreeWidgetItemIterator::NotHidden); *item; ++item) {
        const Row& row = m_rows.at(*item);
        if (m_chosenKey.mid(0, row.key.size()) == row.key) {
            nearest = *item;
        }
        const bool isGraver = firstFault == nullptr || row.kind < m_rows.at(firstFault).kind;
        if ((*item)->childCount() == 0 && isGraver) {
            firstFault = *item;
        }
    }
    m_tree->setCurrentItem(nearest ? nearest : firstFault);
    if (nearest == nullptr && firstFault != nullptr && m_chosenKey.empty()) {
        m_chosenKey = m_rows.at(firstFault).key;
    }
}

void SweepTree::choose(const Block* block, const Finding* finding)
{
    for (QTreeWidgetItemIterator item(m_tree); *item; ++item) {
        const Row& row = m_rows.at(*item);
        if (row.choice.block != block || row.choice.finding != finding) {
            continue;
        }
        if ((*item)->isHidden()) {
            m_search->clear();
            m_filters.at(row.kind)->setChecked(true);
        }
        m_tree->setCurrentItem(*item);
        m_tree->scrollToItem(*item);
        m_tree->setFocus();
        return;
    }
}

} // namespace sweepscope
