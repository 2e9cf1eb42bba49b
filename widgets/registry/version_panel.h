#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

class QTabWidget;

namespace trainyard {

class EvaluationView;
class HistoryView;
class LineageView;
class TextTable;
class VersionFacts;

// One version: its evaluations, its details, its lineage and its model's history. Only the tab in view is
// fetched.
class VersionPanel : public QWidget {
    Q_OBJECT

public:
    VersionPanel(EngineLink& engine, QMenu* aliasMenu, QMenu* versionMenu);

    // Both as the API lists them. A model that has no version yet shows its history alone.
    void present(const Json& model, const Json& version);
    // Fetches again, though the model and the version look the same.
    void refresh();
    void showModelsFrom(const std::string& digest, const std::string& name);

    HistoryView& history() const { return *m_history; }
    LineageView& lineage() const { return *m_lineage; }

signals:
    void runWanted(const std::string& run);

private:
    QWidget* makeEvaluationTab();
    void fetch();
    void offerEvaluations(const Json& evaluations);
    void presentEvaluation();

    EngineLink& m_engine;
    Json m_model;
    Json m_version;
    Json m_evaluations;
    int m_request = 0; // counts the evaluations that have been shown
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_description = makeParagraph({}, "muted");
    QPushButton* m_showRun;
    QWidget* m_buttons = nullptr;
    QTabWidget* m_tabs;
    ComboBox* m_evaluationChoice = new ComboBox;
    QLabel* m_remark = makeParagraph({}, "muted");
    QWidget* m_evaluationHeading = nullptr;
    EvaluationView* m_evaluation;
    TextTable* m_ownMetrics;
    VersionFacts* m_facts;
    LineageView* m_lineage;
    HistoryView* m_history;
    Refresher m_fetching{[this] { fetch(); }};
};

} // namespace trainyard
