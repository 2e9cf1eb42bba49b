#pragma once

#include "contract/endpoints.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QStackedWidget>
#include <QTimer>

namespace trainyard {

class EndpointView;

// The endpoints, and the chosen one. It polls the engine only while it is visible.
class EndpointsPage : public QWidget {
    Q_OBJECT

public:
    explicit EndpointsPage(EngineLink& engine);
    // Asks where to serve that version or alias.
    void askToDeploy(const QString& model);
    // Call it before the page is shown.
    void choose(const std::string& endpoint) { m_chosen = endpoint; }
    // An empty name stands for every project.
    void setProject(const std::string& project);

signals:
    // A model of another project has been deployed.
    void allProjectsWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Listing {
        std::vector<api::Endpoint> all;
        api::Endpoint chosen; // with its history; empty if there are no endpoints
    };

    void fetch();
    void fetchModels();
    void present(const std::vector<api::Endpoint>& endpoints, const api::Endpoint& chosen);

    EngineLink& m_engine;
    LatestCall m_modelsCall{m_engine};
    std::string m_project;
    std::string m_chosen;
    QStringList m_models;
    Banner* m_banner = new Banner;
    QStackedWidget* m_body = new QStackedWidget;
    QTreeWidget* m_list = makeList({tr("Endpoint"), tr("State")});
    EndpointView* m_view;
    QTimer m_next;
    Refresher m_listing{[this] { fetch(); }};
};

} // namespace trainyard
