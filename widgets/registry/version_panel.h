#pragma once

#include "contract/models.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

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

    // Either may be null. A model that has no version yet shows its history alone.
    void present(const api::RegisteredModel* model, const api::ModelVersion* version);
    // Fetches again, though the model and the version look the same.
    void refresh();
    void showModelsFrom(const std::string& digest, const std::string& name);

    HistoryView& history() const { return *m_history; }
    LineageView& lineage() const { return *m_lineage; }

signals:
    void runWanted(const std::string& run);

private:
    QWidget* makeEvaluationTab();
    void presentDetails(const api::VersionDetails& details);
    void offerEvaluations(const std::vector<api::VersionEvaluation>& evaluations);
    void presentEvaluation();

    LatestCall m_fetching;
    LatestCall m_readingReport;
    std::optional<api::RegisteredModel> m_model;
    std::optional<api::ModelVersion> m_version;
    std::vector<api::VersionEvaluation> m_evaluations;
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
};

} // namespace trainyard
