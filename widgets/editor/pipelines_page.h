#pragma once

#include "editor/editor_tab.h"

namespace trainyard {

class WelcomePage;

// The welcome page and a tab for each open pipeline.
class PipelinesPage : public QWidget {
    Q_OBJECT

public:
    static constexpr auto kReopenSetting = "tabs/reopen";

    explicit PipelinesPage(EngineLink& engine);
    ~PipelinesPage() override;

    // Null on the welcome page.
    EditorTab* current() const { return qobject_cast<EditorTab*>(m_tabs->currentWidget()); }
    QString currentTitle() const { return current() ? current()->document().title() : QString(); }
    static QStringList recentFiles();

    // Also takes kPipelineOfRun with a run's id.
    void openFile(const QString& file);
    void browse();
    // Opens it with its file and target left empty.
    void openTemplate(const QString& name);
    void openSample(const QString& name);
    void closeCurrent() { closeTab(m_tabs->currentIndex()); }
    // Unsaved edits are kept for the next start rather than asked about.
    void keepDrafts();

signals:
    void stateChanged();
    void attentionWanted();
    void modelWanted(const QString& reference);
    void contextMenuWanted(QPoint globalPosition);

protected:
    void showEvent(QShowEvent*) override { emit stateChanged(); }
    void hideEvent(QHideEvent*) override { emit stateChanged(); }
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void askToFillTemplate(const QString& name);
    void restoreTabs();
    void rememberTabs() const;
    void openAsRun(const std::string& run, const api::Submission& ran);
    EditorTab* addTab(EditorTab* tab);
    void closeTab(int index);
    void remember(const fs::path& file);

    EngineLink& m_engine;
    Banner* m_banner = new Banner;
    QTabWidget* m_tabs = new QTabWidget;
    WelcomePage* m_welcome;
    std::map<std::string, QPointer<EditorTab>> m_tabsOfRuns; // those that show an earlier text of their file
};

} // namespace trainyard
