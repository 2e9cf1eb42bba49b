#include "shell/help_menu.h"

#include "contract/conventions.h"
#include "kit/controls.h"
#include "kit/text_table.h"
#include "shell/manual_view.h"

#include <QDialog>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>

namespace trainyard {

HelpMenu::HelpMenu(QMainWindow& window, QString workspace)
    : QMenu(tr("&Help"), &window), m_window(window), m_workspace(std::move(workspace))
{
    addAction(tr("Manual"), QKeySequence(tr("F1")), this, &HelpMenu::showManual);
    addAction(tr("Keyboard shortcuts"), QKeySequence(tr("Ctrl+/")), this, &HelpMenu::showShortcuts);
    addSeparator();
    addAction(tr("About Trainyard"), this, &HelpMenu::showAbout);
}

void HelpMenu::present(const QString& title, QWidget* content, QSize size)
{
    auto* dialog = new QDialog(&m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    fillWith(dialog, content);
    dialog->resize(size);
    dialog->show();
}

void HelpMenu::showManual()
{
    auto* manual = new ManualView;
    QLineEdit* search = makeSearchField(tr("Find on this page"));
    connect(search, &QLineEdit::returnPressed, manual, [=] {
        if (!manual->find(search->text())) {
            manual->moveCursor(QTextCursor::Start);
            manual->find(search->text());
        }
    });
    QWidget* bar =
        makeRow({makeIconButton("previous", tr("Back"), [=] { manual->backward(); }),
                 makeIconButton("next", tr("Forward"), [=] { manual->forward(); }),
                 makeIconButton("folder", tr("Contents"), [=] { manual->home(); }), nullptr, search},
                6, 6);
    bar->setObjectName("toolbar");
    present(tr("Manual"), makeColumn({bar, manual}), {900, 700});
}

void HelpMenu::showShortcuts()
{
    TextRows shortcuts{{tr("Where"), tr("Command"), tr("Keys")}};
    for (const QAction* title : m_window.menuBar()->actions()) {
        for (const QAction* action : title->menu()->actions()) {
            // A key that only the canvas handles stands behind a tab.
            const QString keys = action->shortcut().isEmpty()
                                     ? action->text().section('\t', 1)
                                     : action->shortcut().toString(QKeySequence::NativeText);
            if (!keys.isEmpty())
                shortcuts.rows.push_back(
                    {title->iconText(), action->text().section('\t', 0, 0).trimmed(), keys});
        }
    }
    for (const auto& [command, keys] : {std::pair(tr("Select a step"), tr("Arrows")),
                                        {tr("Select more steps"), tr("Shift+Arrows")},
                                        {tr("Move the selection"), tr("Alt+Arrows")},
                                        {tr("Pan"), tr("Ctrl+Arrows")}})
        shortcuts.rows.push_back({tr("Canvas"), command, keys});
    auto* table = new TextTable(tr("Keyboard shortcuts"));
    present(tr("Keyboard shortcuts"), table, {560, 640});
    table->present(std::move(shortcuts));
}

void HelpMenu::showAbout()
{
    QLabel* facts = makeParagraph(tr("Version %1, with Qt %2").arg(qs(productVersion()), qVersion()) + '\n' +
                                      tr("Workspace: %1").arg(m_workspace),
                                  "muted");
    facts->setAccessibleName(tr("About Trainyard"));
    present(tr("About Trainyard"),
            makeColumn({makeLabel(tr("Trainyard"), "title"),
                        makeParagraph(tr("Build a pipeline, watch it train, and keep the models that pass.")),
                        facts, nullptr},
                       Theme::kMargin, Theme::kGap),
            {460, 150});
}

} // namespace trainyard
