#pragma once

#include <QMenuBar>

namespace trainyard {

class EditorTab;
class PipelinesPage;

// The menus. Every command of the editor is here with its shortcut, and acts on the current tab.
class EditorActions : public QObject {
    Q_OBJECT

public:
    EditorActions(PipelinesPage& page, QMenuBar& bar);
    QMenu* viewMenu() const { return m_view; }

private:
    using Command = std::function<void(EditorTab&)>;
    using Condition = std::function<bool(EditorTab&)>;

    QAction* add(QMenu* menu, const QString& text, const QString& shortcut, const Command& command,
                 Condition available = {});
    QAction* addToggle(const QString& text, const QString& setting,
                       std::function<void(EditorTab&, bool)> apply);
    void fillFileMenu(QMenu* menu);
    void fillEditMenu(QMenu* menu);
    void fillViewMenu(QMenu* menu);
    void fillRunMenu(QMenu* menu);
    void update();

    PipelinesPage& m_page;
    QMenu* m_view = nullptr;
    QMenu* m_context;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QList<std::pair<QAction*, Condition>> m_actions;
};

} // namespace trainyard
