#include "ui/widgets/controls.h"

#include "ui/qt_text.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QObject>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>
#include <QTimer>
#include <QToolButton>
#include <QWidget>

#include <algorithm>
#include <utility>

namespace sweepscope {

QWidget* inRow(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    return row;
}

void fillWithMetrics(QComboBox& box, const std::set<Metric>& metrics, Metric current)
{
    box.clear();
    std::optional<MetricGroup> group;
    for (const MetricInfo& row : allMetrics()) {
        if (row.metric != current && (row.better == Better::Neither || !metrics.contains(row.metric))) {
            continue;
        }
        if (std::exchange(group, row.group) != row.group && box.count() > 0) {
            box.insertSeparator(box.count());
        }
        box.addItem(plain(row.label), static_cast<int>(row.metric));
        box.setItemData(box.count() - 1, tooltip(labelWithUnit(row.metric) + ": " + meaning(row.metric)),
                        Qt::ToolTipRole);
    }
    box.setCurrentIndex(box.findData(static_cast<int>(current)));
    box.view()->setMinimumWidth(box.view()->sizeHintForColumn(0) + 40);
    const int arrowAndPadding = 38;
    box.setFixedWidth(box.fontMetrics().horizontalAdvance(box.currentText()) + arrowAndPadding);
}

void whenTyped(QLineEdit& field, QObject& receiver, const std::function<void()>& apply)
{
    auto* pause = new QTimer(&field);
    pause->setSingleShot(true);
    pause->setInterval(300);
    QObject::connect(&field, &QLineEdit::textEdited, pause, qOverload<>(&QTimer::start));
    QObject::connect(pause, &QTimer::timeout, &receiver, apply);
    QObject::connect(&field, &QLineEdit::editingFinished, pause, &QTimer::stop);
    QObject::connect(&field, &QLineEdit::editingFinished, &receiver, apply);
}

void offerTab(QTabWidget& tabs, int index, bool isOffered)
{
    tabs.setTabVisible(index, isOffered);
    tabs.setTabEnabled(index, isOffered);
}

QComboBox* makePicker(const QString& accessibleName)
{
    auto* picker = new QComboBox;
    picker->setAccessibleName(accessibleName);
    picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    picker->setMinimumContentsLength(10);
    return picker;
}

QPushButton* makeButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setAutoDefault(false);
    return button;
}

QLabel* makeWrappingLabel(const QString& accessibleName)
{
    auto* label = new QLabel;
    label->setAccessibleName(accessibleName);
    label->setWordWrap(true);
    label->setTextFormat(Qt::RichText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word must not widen its column.
    label->setMinimumWidth(100);
    return label;
}

QToolButton* makeIconButton(Glyph glyph, const QString& name)
{
    auto* button = new QToolButton;
    button->setIcon(glyphIcon(glyph));
    button->setAutoRaise(true);
    button->setAccessibleName(name);
    button->setToolTip(name);
    return button;
}

QLineEdit* makeSearchField(const QString& accessibleName)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(accessibleName);
    field->setPlaceholderText("Search");
    field->addAction(glyphIcon(Glyph::Search), QLineEdit::LeadingPosition);
    field->setClearButtonEnabled(true);
    return field;
}

bool matchesSearch(const QString& text, const QString& search)
{
    return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts),
                               [&text](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

QLabel* makeCaption(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setFont(textFont(TextSize::Small, QFont::DemiBold));
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QString inColour(const QString& richText, const QColor& colour)
{
    return "<span style='color:" + colour.name() + "'>" + richText + "</span>";
}

void attachMenu(QAbstractButton& button, const std::function<void(QMenu&)>& fill)
{
    QObject::connect(&button, &QAbstractButton::clicked, &button, [&button, fill] {
        auto* menu = new QMenu(&button);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fill(*menu);
        menu->popup(button.mapToGlobal(QPoint(0, button.height())));
    });
}

void remember(QSplitter& splitter, QSettings& settings, const QString& key)
{
    splitter.restoreState(settings.value(key).toByteArray());
    QObject::connect(&splitter, &QSplitter::splitterMoved, &splitter,
                     [&splitter, &settings, key] { settings.setValue(key, splitter.saveState()); });
}

QString asHeadline(const QString& richText)
{
    return QString("<b style='font-size:%1pt'>").arg(textFont(TextSize::Large).pointSizeF()) + richText + "</b> ";
}

} // namespace sweepscope
