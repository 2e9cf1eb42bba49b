#pragma once

#include "contract/models.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QLineEdit>
#include <QStackedWidget>
#include <QTimer>

namespace trainyard {

class AliasBar;
class ComparisonView;
class MetricTrend;
class RegistryActions;
class VersionList;
class VersionPanel;

// The registry: its models, their versions, and the chosen one's panel; or, in their place, a comparison.
// It fetches nothing while it is hidden.
class ModelsPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit ModelsPage(EngineLink& engine);
    // NAME@VERSION
    void showVersion(const QString& reference);
    // An empty name stands for every project.
    void setProject(const std::string& project);

signals:
    // showVersion() has named a model of another project.
    void allProjectsWanted();
    void runWanted(const std::string& run);
    void pipelinesWanted();
    void deployWanted(const QString& reference);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QMenu* makeMenu(const std::function<void(QMenu&)>& fill);
    QWidget* makeEmptyState();
    QWidget* makeToolbar();
    QWidget* makeVersionColumn();
    void connectParts();
    void refresh();
    void fetch();
    void presentModels();
    void narrow();
    void presentChoice();
    void presentCount(int versions);
    void compareSelected();
    void compare(const QStringList& references);
    void inspectCurrent();
    // These return null if there is no such model.
    const api::RegisteredModel* modelNamed(const std::string& name) const;
    // The current version's model, or else the one that is chosen in the list.
    const api::RegisteredModel* currentModel() const;

    EngineLink& m_engine;
    std::vector<api::RegisteredModel> m_models;
    std::string m_project;
    std::string m_sought;      // what showVersion() has named, until the models have arrived
    std::string m_chosenModel; // empty for all
    std::optional<api::RegisteredModel> m_charted;
    bool m_stale = true;
    bool m_isNarrowed = true; // the list of versions knows the project
    EmptyState* m_elsewhere = new EmptyState;
    Banner* m_banner = new Banner;
    RegistryActions* m_actions;
    QStackedWidget* m_body = new QStackedWidget;
    QLineEdit* m_search = makeSearchField(tr("Search: churn  label:team=growth  roc_auc>0.9"));
    QLabel* m_count = makeLabel({}, "muted");
    QPushButton* m_score = nullptr;
    QPushButton* m_inspect = nullptr;
    QPushButton* m_compare = nullptr;
    QTreeWidget* m_modelList = makeList({tr("Model"), {}});
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_about = makeParagraph({}, "muted");
    VersionList* m_versions;
    EmptyState* m_noVersions = new EmptyState;
    AliasBar* m_aliases;
    MetricTrend* m_trend;
    VersionPanel* m_panel;
    ComparisonView* m_comparison = nullptr;
    QTimer m_typing;
    QTimer m_changing; // a burst of changes is fetched once
    Refresher m_listing{[this] { fetch(); }};
};

} // namespace trainyard
