#pragma once

#include "comparison/answer_cache.h"
#include "comparison/comparison.h"
#include "kit/controls.h"

class QStackedWidget;
class QTabWidget;

namespace trainyard {

class ChangesPage;
class ComparisonPage;
class RowsOffer;
class SlicesPage;

// Is the new version really better, where, and why?
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonView(EngineLink& engine, QWidget* parent = nullptr);

    // NAME@VERSION, two or more; the first is the baseline.
    void compare(const QStringList& references);
    // Scores all the versions on the labelled rows of that file.
    void scoreOnFile(const QString& file);
    void exportReport(const QString& file);

signals:
    void closed();
    void runWanted(const std::string& run);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeHeader();
    QMenu* makeMenu();
    void addPages();
    void setOption(const std::string& name, const std::string& value);
    void askForFile();
    void load();
    void adopt(const Json& answer);
    void presentHeader();
    void presentPage();
    void chooseCandidate(std::size_t version);
    void promote();

    EngineLink& m_engine;
    AnswerCache m_details;
    QStringList m_references;
    QueryValues m_options; // for GET /comparisons
    Comparison m_comparison;
    int m_request = 0; // only the answer to the latest is shown

    ComboBox* m_candidate = new ComboBox;
    ComboBox* m_baseline = new ComboBox;
    ComboBox* m_metric = new ComboBox;
    QWidget* m_metricChoice = nullptr;
    QPushButton* m_export = nullptr;
    QPushButton* m_promote = nullptr;
    Banner* m_banner = new Banner;
    EmptyState* m_waiting = new EmptyState;
    QStackedWidget* m_body;
    QTabWidget* m_tabs;
    QStackedWidget* m_firstTab;
    RowsOffer* m_offer;
    ComparisonPage* m_overview = nullptr;
    SlicesPage* m_slices = nullptr;
    ChangesPage* m_changes = nullptr;
};

} // namespace trainyard
