#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QStackedWidget>
#include <QTimer>

namespace trainyard {

class EndpointView;

// The endpoints, and the chosen one. It asks only while it is visible.
class EndpointsPage : public QWidget {
    Q_OBJECT

public:
    explicit EndpointsPage(EngineLink& engine);
    // Asks where to serve that version or alias.
    void askToDeploy(const QString& model);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fetch();
    void fetchModels();
    void present(const Json& endpoints, const Json& chosen);
    void deploy(const QString& endpoint, const Json& change);

    EngineLink& m_engine;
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
