#pragma once

#include "comparison/comparison.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

class QStackedWidget;
class QTabWidget;

namespace trainyard {

class ChangesPage;
class ComparisonPage;
class RowsOffer;
class SlicesPage;

// Shows whether a version is really better than another, where, and why. One version alone gets the same
// views of itself.
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonView(EngineLink& engine, QWidget* parent = nullptr);

    // NAME@VERSION, one or more; the first is the baseline.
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
    // `rows` is a version or a table's digest, or empty for the versions' own evaluations.
    void scoreOn(const std::string& rows);
    void keepTrainedRows(bool keep);
    void askForFile();
    void load();
    void adopt(const api::ComparisonOutcome& outcome);
    void presentTabs();
    void presentHeader();
    void presentPage();
    void chooseCandidate(std::size_t version);
    void openRunOf(const QString& reference);
    void promote();
    api::CompareVersions request() const;

    EngineLink& m_engine;
    AnswerCache m_details;
    QStringList m_references;
    api::CompareVersions m_options; // without the versions
    Comparison m_comparison;
    LatestCall m_comparing{m_engine};
    LatestCall m_runLookup{m_engine};
    LatestCall m_upload{m_engine}; // it only stores a table by its content, so it is safe to abandon

    QLabel* m_title = makeLabel({}, "title");
    QWidget* m_pair = nullptr;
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
    ComparisonPage* m_mistakes = nullptr;
    ComparisonPage* m_why = nullptr;
    ChangesPage* m_changes = nullptr;
};

} // namespace trainyard
