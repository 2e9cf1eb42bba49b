#include "endpoints/endpoints_page.h"

#include "base/process.h"
#include "client/board_requests.h"
#include "endpoints/endpoint_view.h"
#include "kit/dialogs.h"
#include "kit/text.h"
#include "pipeline/endpoint_options.h"

#include <QIntValidator>
#include <QLineEdit>
#include <QRegularExpression>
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
    auto* choices = new ComboBox;
    choices->setEditable(true);
    choices->addItems(m_models);
    choices->setCurrentText(model);
    choices->setAccessibleName(tr("Model to deploy"));
    auto* name = new QLineEdit(model.section('@', 0, 0).replace(QRegularExpression("[^A-Za-z0-9_-]"), "-"));
    name->setAccessibleName(tr("Endpoint name"));
    auto* percent = new QLineEdit(QStringLiteral("100"));
    percent->setValidator(new QIntValidator(0, 100, percent));
    percent->setAccessibleName(tr("Share of the traffic"));
    auto* command = new QLineEdit;
    command->setPlaceholderText(tr("Only for a model of your own, such as: python3 serve.py"));
    command->setAccessibleName(tr("Serving command"));
    openDialog(
        this, tr("Deploy a model"),
        makeColumn({makeLabel(tr("Model")), choices,
                    makeParagraph(tr("An endpoint on an alias follows it."), "help"),
                    makeLabel(tr("Endpoint")), name,
                    makeLabel(tr("Percent of the traffic, if the endpoint has other versions")), percent,
                    makeLabel(tr("Serving command")), command},
                   0, Theme::kGap),
        [=, this] {
            api::DeployRequest change{.model = choices->currentText().toStdString(),
                                      .percent = percent->text().toInt()};
            if (const std::string typed = command->text().trimmed().toStdString(); !typed.empty())
                change.settings.emplace("command", commandIn(typed));
            deploy(name->text().trimmed(), change);
        },
        tr("Deploy"));
}

void EndpointsPage::deploy(const QString& endpoint, const api::DeployRequest& change)
{
    m_banner->inform(tr("Starting %1…").arg(qs(change.model.value_or(""))));
    m_engine.perform(
        this,
        [name = endpoint.toStdString(), change](EngineClient& client) {
            api::DeployRequest request = change;
            // The only setting that the dialog offers is the command.
            if (!request.settings.empty() && !client.isRemote())
                request.path = environmentValue("PATH");
            return client.call(api::deployEndpoint, {name, request});
        },
        [this, isOffered =
                   m_models.contains(qs(change.model.value_or("")))](const Result<api::Endpoint>& deployed) {
            deployed ? m_banner->hide() : m_banner->present(deployed.error().what());
            if (deployed)
                m_chosen = deployed->name;
            if (deployed && !m_project.empty() && !isOffered)
                emit allProjectsWanted();
            m_listing.request();
        });
}

} // namespace trainyard
