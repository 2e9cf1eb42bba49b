#pragma once

#include "kit/controls.h"

#include <QLineEdit>

namespace trainyard {

constexpr auto kStepMimeType = "application/x-trainyard-step";

struct PickerEntry {
    std::string name;
    std::string uses;
    QString group; // empty for none
    QString description;
    QString keywords;

    bool operator==(const PickerEntry&) const = default;
};

// The step types that `fits`, or all of them.
std::vector<PickerEntry> stepTypeEntries(const std::function<bool(const StepType&)>& fits = {});

// A list that is searched by typing: the palette, quick-add and find.
class StepPicker : public QFrame {
    Q_OBJECT

public:
    // As a palette, its entries can be dragged and take a double click.
    StepPicker(const QString& placeholder, std::vector<PickerEntry> entries);

    void setEntries(std::vector<PickerEntry> entries);

    // A popup that deletes itself when it closes.
    static void popUp(QWidget* parent, QPoint globalPosition, const QString& placeholder,
                      std::vector<PickerEntry> entries,
                      const std::function<void(const std::string&)>& chosen);

signals:
    void chosen(const std::string& name);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void filter();
    void choose(const QTreeWidgetItem* item);

    std::vector<PickerEntry> m_entries;
    QLineEdit* m_search;
    QTreeWidget* m_list;
};

} // namespace trainyard
