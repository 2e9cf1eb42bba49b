#include "support/window_audit.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>

namespace trainyard {
namespace {

// The room that its text needs beyond what it has, and that text.
std::pair<int, QString> shortfall(const QWidget& widget)
{
    const int lacking = widget.sizeHint().width() - widget.width();
    if (const auto* label = qobject_cast<const QLabel*>(&widget))
        return {label->wordWrap() ? label->heightForWidth(label->width()) - label->height() : lacking,
                label->text()};
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
        return {lacking, button->text()};
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget))
        return {lacking, tabs->tabText(0)};
    if (const auto* box = qobject_cast<const QComboBox*>(&widget)) {
        constexpr int kArrowAndMargins = 30;
        return {box->fontMetrics().horizontalAdvance(box->currentText()) + kArrowAndMargins - box->width(),
                box->currentText()};
    }
    if (const auto* header = qobject_cast<const QHeaderView*>(&widget);
        header && header->model() && header->orientation() == Qt::Horizontal) {
        for (int section = 0; section < header->count(); ++section) {
            const QString title = header->model()->headerData(section, Qt::Horizontal).toString();
            const int needed = header->fontMetrics().size(0, title).width() + 8;
            if (!header->isSectionHidden(section) && !title.isEmpty() &&
                needed > header->sectionSize(section))
                return {needed - header->sectionSize(section), title};
        }
    }
    return {};
}

bool sticksOut(const QWidget& widget)
{
    const auto* area = qobject_cast<const QScrollArea*>(&widget);
    return area && area->widget() && area->widget()->width() > area->viewport()->width();
}

bool lacksName(QWidget& widget)
{
    // The parts of a control go by its name.
    const QWidget* whole = widget.parentWidget();
    const bool isPart = widget.focusProxy() || qobject_cast<const QComboBox*>(whole) ||
                        qobject_cast<const QAbstractSpinBox*>(whole) ||
                        qobject_cast<const QTabWidget*>(whole) || qobject_cast<const QTabBar*>(whole) ||
                        qobject_cast<const QLineEdit*>(whole) ||
                        qobject_cast<const QAbstractItemView*>(whole);
    const QAccessibleInterface* seen = QAccessible::queryAccessibleInterface(&widget);
    return (widget.focusPolicy() & Qt::TabFocus) && !isPart && seen &&
           seen->text(QAccessible::Name).isEmpty();
}

QString placeOf(const QWidget& widget)
{
    const QWidget* owner = widget.parentWidget();
    while (owner && !QString(owner->metaObject()->className()).startsWith("trainyard"))
        owner = owner->parentWidget();
    return QString("%1 in %2")
        .arg(widget.metaObject()->className(), owner ? owner->metaObject()->className() : "a dialog");
}

} // namespace

QStringList faultsOf(const QWidget& window)
{
    QStringList faults;
    if (window.width() > 1280 || window.height() > 800)
        faults << QString("the window has grown to %1 by %2").arg(window.width()).arg(window.height());
    for (auto* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->size().isEmpty())
            continue;
        if (const auto [lacking, text] = shortfall(*widget); lacking > 0 && !text.isEmpty())
            faults << QString("%1 lacks %2 px for '%3'").arg(placeOf(*widget)).arg(lacking).arg(text);
        if (sticksOut(*widget))
            faults << placeOf(*widget) + " is too narrow for its content";
        if (lacksName(*widget))
            faults << placeOf(*widget) + " has no accessible name";
    }
    return faults;
}

} // namespace trainyard
