#include "editor/step_picker.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMimeData>
#include <QScreen>

#include <algorithm>

namespace trainyard {
namespace {

class EntryList : public QTreeWidget {
protected:
    QStringList mimeTypes() const override { return {kStepMimeType}; }

    QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override
    {
        auto* data = new QMimeData;
        data->setData(kStepMimeType, items.first()->text(0).toUtf8());
        return data;
    }
};

// 0 for a name that starts with the words, 1 for a name or a keyword that holds them, 2 for a description
// that does, else 3.
int rankOf(const PickerEntry& entry, const QString& words)
{
    const QString name = qs(entry.name);
    if (name.startsWith(words, Qt::CaseInsensitive) ||
        name.section('.', 1).startsWith(words, Qt::CaseInsensitive))
        return 0;
    return name.contains(words, Qt::CaseInsensitive) || entry.keywords.contains(words, Qt::CaseInsensitive)
               ? 1
           : entry.description.contains(words, Qt::CaseInsensitive) ? 2
                                                                    : 3;
}

} // namespace

std::vector<PickerEntry> stepTypeEntries(const std::function<bool(const StepType&)>& fits)
{
    std::vector<PickerEntry> entries;
    for (const auto& type : stepTypes()) {
        if (!type.group.empty() && (!fits || fits(type)))
            entries.push_back(
                {type.name, type.name, qs(type.group), qs(type.summary), qs(join(type.keywords))});
    }
    return entries;
}

StepPicker::StepPicker(const QString& placeholder, std::vector<PickerEntry> entries)
    : m_entries(std::move(entries)), m_search(makeSearchField(placeholder)), m_list(new EntryList)
{
    m_list->setHeaderHidden(true);
    m_list->setIndentation(0);
    m_list->setIconSize({18, 18});
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setAccessibleName(placeholder);
    fillWith(this, makeColumn({m_search, m_list}, Theme::kGap, 4));
    setFocusProxy(m_search);
    m_search->installEventFilter(this);
    connect(m_search, &QLineEdit::textChanged, this, &StepPicker::filter);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { choose(m_list->currentItem()); });
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &StepPicker::choose);
    filter();
}

void StepPicker::setEntries(std::vector<PickerEntry> entries)
{
    m_entries = std::move(entries);
    filter();
}

void StepPicker::popUp(QWidget* parent, QPoint globalPosition, const QString& placeholder,
                       std::vector<PickerEntry> entries,
                       const std::function<void(const std::string&)>& chosen)
{
    const int rows = std::clamp(static_cast<int>(entries.size()), 3, 10);
    for (auto& entry : entries)
        entry.group.clear();
    auto* picker = new StepPicker(placeholder, std::move(entries));
    picker->setParent(parent, Qt::Popup);
    picker->setObjectName("popup");
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->m_list->setDragEnabled(false);
    picker->m_list->setCurrentItem(picker->m_list->topLevelItem(0));
    connect(picker->m_list, &QTreeWidget::itemClicked, picker, &StepPicker::choose);
    connect(picker, &StepPicker::chosen, parent, [picker, chosen](const std::string& name) {
        picker->close();
        chosen(name);
    });
    picker->resize(250, 54 + rows * std::max(picker->m_list->sizeHintForRow(0), 28));
    const QRect screen = parent->screen()->availableGeometry();
    picker->move(std::min(globalPosition.x(), screen.right() - picker->width()),
                 std::min(globalPosition.y(), screen.bottom() - picker->height()));
    picker->show();
    picker->setFocus();
}

bool StepPicker::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Up && key != Qt::Key_Down)
        return QFrame::eventFilter(watched, event);
    QApplication::sendEvent(m_list, event);
    return true;
}

void StepPicker::filter()
{
    constexpr int kMostShown = 200;
    const QString words = m_search->text().trimmed();
    m_list->clear();
    QString group;
    for (int rank = 0; rank < 3; ++rank) {
        for (const auto& entry : m_entries) {
            if (rankOf(entry, words) != rank || m_list->topLevelItemCount() == kMostShown)
                continue;
            if (words.isEmpty() && std::exchange(group, entry.group) != entry.group) {
                auto* heading = new QTreeWidgetItem(m_list, {group.toUpper()});
                heading->setFlags(Qt::NoItemFlags);
                heading->setFont(0, Theme::font(Theme::kSmallText, true));
                heading->setSizeHint(0, {0, 32});
                heading->setTextAlignment(0, Qt::AlignBottom);
            }
            auto* item = new QTreeWidgetItem(m_list, {qs(entry.name)});
            item->setIcon(0, Theme::stepIcon(entry.uses));
            item->setToolTip(0, plainTip(entry.description));
        }
    }
    if (m_list->topLevelItemCount() == 0)
        (new QTreeWidgetItem(m_list, {tr("No step matches")}))->setFlags(Qt::NoItemFlags);
    else if (!words.isEmpty() || windowType() == Qt::Popup)
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

void StepPicker::choose(const QTreeWidgetItem* item)
{
    if (item && !item->isDisabled())
        emit chosen(item->text(0).toStdString());
}

} // namespace trainyard
