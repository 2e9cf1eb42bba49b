#pragma once

#include "kit/engine_link.h"

#include <QButtonGroup>
#include <QMainWindow>
#include <QStackedWidget>

namespace trainyard {

class PipelinesPage;

// The rail, the pages behind it, and the links from one page to another.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const Workspace& workspace);
    ~MainWindow() override;

    void openFile(const QString& file);
    // Takes a link such as trainyard://runs/ID, and ignores one to a page that it does not have.
    void openLink(const QString& link);

signals:
    // A setting has changed that takes a new process: the step catalogue, for one, is translated only once.
    void reopeningWanted();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* addPage(QWidget* page, const QString& icon, const QString& name, QMenu* menu);
    void showPage(QWidget* page);

    EngineLink m_engine;
    QStackedWidget* m_pages = new QStackedWidget;
    QButtonGroup m_rail;
    PipelinesPage* m_pipelines = nullptr;
    std::map<QString, std::function<void(const QString& name)>> m_links; // by page
};

} // namespace trainyard
