#pragma once

#include <QMenu>

class QMainWindow;

namespace trainyard {

// The manual, the keyboard's shortcuts, and what this program is.
class HelpMenu : public QMenu {
    Q_OBJECT

public:
    HelpMenu(QMainWindow& window, QString workspace);

private:
    void showManual();
    void showShortcuts();
    void showAbout();
    // In a window of its own, which can stay open beside the work.
    void present(const QString& title, QWidget* content, QSize size);

    QMainWindow& m_window;
    QString m_workspace;
};

} // namespace trainyard
