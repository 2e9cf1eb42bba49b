#include "kit/dialogs.h"

#include "contract/run_labels.h"
#include "kit/controls.h"

#include <QCoreApplication>
#include <QDialog>

namespace trainyard {

void openDialog(QWidget* parent, const QString& title, QWidget* content,
                const std::function<void()>& accepted, const QString& action)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(440);
    auto* accept = makeButton(
        action.isEmpty() ? QCoreApplication::translate("trainyard::Dialogs", "Apply") : action,
        [dialog] { dialog->accept(); }, "accent");
    auto* cancel = makeButton(QCoreApplication::translate("trainyard::Dialogs", "Cancel"),
                              [dialog] { dialog->reject(); });
    fillWith(dialog,
             makeColumn({content, makeRow({nullptr, cancel, accept})}, Theme::kMargin, Theme::kMargin));
    accept->setDefault(true);
    QObject::connect(dialog, &QDialog::accepted, dialog, accepted);
    dialog->open();
}

api::TagChanges tagChanges(const Strings& before, const std::string& text)
{
    Strings removed;
    std::string rest = "," + replaced(text, ", ", ",") + ",";
    for (const auto& label : before) {
        const std::string written = phrase(",%1,", replaced(label, ", ", ","));
        if (rest.find(written) == std::string::npos)
            removed.push_back(label);
        rest = replaced(rest, written, ",");
    }
    Strings added = split(rest, ',');
    std::erase_if(added, [](const std::string& label) { return trimmed(label).empty(); });
    api::TagChanges changes = addingTags(added);
    changes.merge(removingTags(removed));
    return changes;
}

} // namespace trainyard
