#include "endpoints/endpoints_page.h"

#include "client/board_requests.h"
#include "endpoints/deploy_dialog.h"
#include "endpoints/endpoint_view.h"
#include "kit/text.h"

#include <QSplitter>

namespace trainyard {

EndpointsPage::EndpointsPage(EngineLink& engine)
    : m_engine(engine), m_view(new EndpointView(engine, *m_banner))
{
    const auto ask = [this] { askToDeploy(m_models.value(0)); };
    auto* empty = new EmptyState;
    empty->present(tr("An endpoint answers predictions over HTTP, from a version of a model or from "
                      "whichever has an alias."),
                   {tr("Deploy a model"), ask});
    m_list->setAccessibleName(tr("List of endpoints"));
    QWidget* side = makeColumn({makeRow({makeLabel(tr("Endpoints"), "title"), nullptr,
                                         makeIconButton("add", tr("New endpoint"), ask)},
                                        Theme::kMargin),
                                m_list});
    m_body->addWidget(empty);
    m_body->addWidget(makeSplitter("endpoints", Qt::Horizontal, {side, m_view}, {220, 990}, 1));
    fillWith(this, makeColumn({m_banner, m_body}));
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        m_chosen = item ? item->text(0).toStdString() : "";
        m_listing.request();
    });
    connect(m_view, &EndpointView::changed, this, [this] { m_listing.request(); });
    m_next.setSingleShot(true);
    m_next.callOnTimeout([this] {
        // Asking would start an engine that was stopped on purpose.
        if (isVisible() && m_engine.isListening())
            m_listing.request();
    });
    connect(&engine, &EngineLink::connected, this, [this] { m_next.start(0); });
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        if (isVisible() && std::holds_alternative<api::ModelsEvent>(event))
            fetchModels();
    });
}

void EndpointsPage::showEvent(QShowEvent* /*event*/)
{
    m_listing.request();
    fetchModels();
}

void EndpointsPage::setProject(const std::string& project)
{
    if (std::exchange(m_project, project) == project || !isVisible())
        return;
    m_listing.request();
    fetchModels();
}

void EndpointsPage::fetchModels()
{
    m_modelsCall.call(
        api::listVersions, {.sort = "created", .descending = true, .limit = 50, .project = m_project},
        [this](const Result<std::vector<api::ModelVersion>>& versions) {
            QStringList aliases;
            m_models.clear();
            for (const auto& version : versions ? *versions : std::vector<api::ModelVersion>()) {
                m_models << qs(version.reference());
                for (const auto& alias : version.aliases)
                    aliases.insert(alias == "champion" ? 0 : aliases.size(),
                                   qs(version.name) + '@' + qs(alias));
            }
            m_models = aliases + m_models;
            m_view->offer(m_models);
        });
}

void EndpointsPage::fetch()
{
    m_engine.perform(
        this,
        [wanted = m_chosen, project = m_project](EngineClient& client) {
            Listing listing{client.call(api::listEndpoints)};
            if (!project.empty())
                std::erase_if(listing.all,
                              [own = projectNamed(client, project).endpoints](const auto& endpoint) {
                                  return !contains(own, endpoint.name);
                              });
            const auto chosen = std::ranges::find(listing.all, wanted, &api::Endpoint::name);
            if (!listing.all.empty())
                listing.chosen = client.call(
                    api::getEndpoint, {chosen == listing.all.end() ? listing.all.front().name : wanted});
            return listing;
        },
        [this](const Result<Listing>& found) {
            m_next.start(1000);
            if (m_listing.finished() && found)
                present(found->all, found->chosen);
        });
}

void EndpointsPage::present(const std::vector<api::Endpoint>& endpoints, const api::Endpoint& chosen)
{
    m_body->setCurrentIndex(endpoints.empty() ? 0 : 1);
    // Also when the page chose it, so that a new endpoint does not take its place.
    m_chosen = chosen.name;
    const QSignalBlocker quiet(m_list);
    while (m_list->topLevelItemCount() > std::ssize(endpoints))
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; row < std::ssize(endpoints); ++row) {
        const api::Endpoint& endpoint = endpoints.at(static_cast<std::size_t>(row));
        auto* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        const bool failing = endpoint.state == api::EndpointHealth::Failing;
        const bool alerting = !endpoint.alerting.empty();
        item->setText(0, qs(endpoint.name));
        item->setText(1, failing                                          ? tr("Failing")
                         : alerting                                       ? tr("Alert")
                         : endpoint.isRollingOut()                        ? tr("Rolling out")
                         : endpoint.state == api::EndpointHealth::Serving ? tr("Serving")
                                                                          : tr("Starting"));
        item->setIcon(1, failing || alerting ? Theme::icon("problem", Tone::Bad)
                                             : Theme::icon("succeeded", Tone::Good));
        if (endpoint.name == chosen.name)
            m_list->setCurrentItem(item);
    }
    if (!endpoints.empty())
        m_view->present(chosen);
}

void EndpointsPage::askToDeploy(const QString& model)
{
    auto* dialog = new DeployDialog(m_engine, m_models, model, this);
    connect(dialog, &DeployDialog::deployed, this,
            [this](const std::string& endpoint, const QString& deployed) {
                m_chosen = endpoint;
                if (!m_project.empty() && !m_models.contains(deployed))
                    emit allProjectsWanted();
                m_listing.request();
            });
    dialog->open();
}

} // namespace trainyard
