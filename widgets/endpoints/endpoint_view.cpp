#include "endpoints/endpoint_view.h"

#include "comparison/figures/card_view.h"
#include "endpoints/chat_panel.h"
#include "endpoints/endpoint_cards.h"
#include "endpoints/rollout_panel.h"
#include "endpoints/try_form.h"
#include "kit/dialogs.h"
#include "kit/saving.h"
#include "kit/text.h"
#include "pipeline/endpoint_options.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QTimer>

namespace trainyard {

EndpointView::EndpointView(EngineLink& engine, Banner& banner)
    : m_engine(engine),
      m_banner(banner),
      m_live(new CardBoard),
      m_rollout(new RolloutPanel),
      m_try(new TryForm(engine)),
      m_chat(new ChatPanel(engine)),
      m_drift(new CardBoard),
      m_replay(new CardBoard),
      m_load(new CardBoard)
{
    m_address->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_address->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_tabs->setAccessibleName(tr("Views of the endpoint"));
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_live, tr("Live"));
    m_tabs->addTab(m_rollout, tr("Rollout"));
    connect(m_rollout, &RolloutPanel::decided, this, &EndpointView::decide);
    m_tabs->addTab(m_try, tr("Try it"));
    m_tabs->addTab(m_chat, tr("Chat"));
    m_tabs->addTab(m_drift, tr("Drift"));
    m_tabs->addTab(m_replay, tr("Replay"));
    m_tabs->addTab(makeColumn({makeRow({makeButton(tr("Start the load test"), [this] { testLoad(); }),
                                        m_loadHelp, nullptr},
                                       Theme::kMargin),
                               m_load}),
                   tr("Load test"));
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        m_nextReport = m_nextRollouts = {};
        fetchMonitoring();
        fetchRollouts();
    });
    QWidget* heading =
        makeRow({m_title, m_address, makeMenuButton("more", tr("More about the endpoint"), makeMenu())});
    static_cast<QBoxLayout*>(heading->layout())->setStretchFactor(m_address, 1);
    fillWith(this, makeColumn({makeColumn({heading, m_problem, m_progress, m_rolloutLine, makeTrafficRow()},
                                          Theme::kMargin, Theme::kGap),
                               m_tabs}));
}

QWidget* EndpointView::makeTrafficRow()
{
    m_candidate->setAccessibleName(tr("Version to give traffic"));
    m_candidate->setEditable(true);
    m_candidate->setMinimumContentsLength(20);
    m_candidate->setMinimumWidth(110);
    m_slider->setAccessibleName(tr("Its share of the traffic"));
    m_slider->setRange(0, 100);
    m_slider->setMinimumWidth(40);
    m_replayButton->setAccessibleName(tr("Replay requests through it"));
    m_replayButton->setToolTip(m_replayButton->accessibleName());
    m_apply = makeButton(
        {}, [this] { change(name(), {.model = candidate(), .percent = m_slider->value()}); }, "accent");
    m_apply->setAccessibleName(tr("Apply the share"));
    m_apply->setMinimumWidth(116);
    const auto relabel = [this] { m_apply->setText(tr("Give it %1%").arg(m_slider->value())); };
    connect(m_slider, &QSlider::valueChanged, this, relabel);
    connect(m_candidate, &QComboBox::currentTextChanged, this, &EndpointView::showShare);
    relabel();
    return makeRow(
        {makeLabel(tr("Traffic")), m_candidate, m_slider, m_apply,
         makeButton(tr("Shadow"), [this] { change(name(), {.model = candidate(), .shadow = true}); }),
         m_replayButton});
}

QMenu* EndpointView::makeMenu()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Copy the address"), this,
                    [this] { QGuiApplication::clipboard()->setText(qs(m_endpoint.url)); });
    menu->addAction(tr("Settings…"), this, &EndpointView::editSettings);
    menu->addAction(tr("Export for Kubernetes…"), this, &EndpointView::exportManifests);
    menu->addSeparator();
    menu->addAction(tr("Delete this endpoint…"), this, [this] {
        const auto remove = [this, doomed = name()] {
            m_engine.call(this, api::deleteEndpoint, {doomed},
                          [this](const Result<api::DeletedEndpoint>& deleted) {
                              deleted ? m_banner.hide() : m_banner.present(deleted.error().what());
                              emit changed();
                          });
        };
        m_banner.present(tr("Delete %1? It stops answering, and its logs go.").arg(qs(name())),
                         {{tr("Delete"), remove}});
    });
    return menu;
}

void EndpointView::present(const api::Endpoint& endpoint)
{
    const api::Endpoint before = std::exchange(m_endpoint, endpoint);
    if (before.name != endpoint.name) {
        for (LatestCall* call : {&m_rolloutsCall, &m_reportCall, &m_replayCall, &m_loadCall})
            call->cancel();
        m_nextReport = m_nextRollouts = {};
        m_rollouts.clear();
        m_drift->present({{{tr("Reading the request log…")}}});
        m_replay->present({{{tr("Before you promote"), tr("Choose a version above, and replay the logged "
                                                          "requests through it. No client is affected.")}}});
        m_load->present({});
        m_candidate->setCurrentText(qs(endpoint.traffic.back().model));
    }
    if (before.traffic != endpoint.traffic)
        showShare();
    m_title->setText(qs(name()));
    if (m_address->text() != qs(endpoint.url))
        m_address->setText(qs(endpoint.url));
    m_problem->setText(qs(endpoint.problem));
    m_problem->setVisible(!endpoint.problem.empty());
    m_progress->setText(qs(endpoint.progress));
    m_progress->setVisible(!endpoint.progress.empty());
    showTabsFor(endpoint);
    m_live->present(EndpointCards::live(endpoint));
    m_rolloutLine->setText(RolloutPanel::headline(endpoint));
    m_rolloutLine->setVisible(!m_rolloutLine->text().isEmpty());
    const auto standing = [](const api::Endpoint& one) {
        return one.rollout ? std::optional(std::pair(one.rollout->started, one.rollout->state))
                           : std::nullopt;
    };
    if (standing(before) != standing(endpoint))
        m_nextRollouts = {};
    m_rollout->present(endpoint, m_rollouts);
    fetchRollouts();
    m_try->present(endpoint);
    m_chat->present(endpoint);
    fetchMonitoring();
}

void EndpointView::showTabsFor(const api::Endpoint& endpoint)
{
    const bool language = endpoint.baseUrl.has_value();
    // A user's own server may take both.
    const bool takesRows = endpoint.url != endpoint.baseUrl;
    m_tabs->setTabVisible(m_tabs->indexOf(m_chat), language);
    for (QWidget* ofRows : std::array<QWidget*, 3>{m_try, m_drift, m_replay})
        m_tabs->setTabVisible(m_tabs->indexOf(ofRows), takesRows);
    m_replayButton->setVisible(takesRows);
    m_loadHelp->setText(language
                            ? tr("Asks for 32 tokens at a time, from 1 to 32 clients.")
                            : tr("Sends the row of Try it from 1 to 32 clients, for six seconds in all."));
}

void EndpointView::offer(const QStringList& models)
{
    const QSignalBlocker quiet(m_candidate);
    const QString typed = m_candidate->currentText();
    m_candidate->clear();
    m_candidate->addItems(models);
    m_candidate->setCurrentText(typed);
}

void EndpointView::showShare()
{
    constexpr int kCautiousShare = 10;
    int percent = kCautiousShare;
    for (const auto& share : m_endpoint.traffic) {
        if (share.model == candidate())
            percent = share.percent;
    }
    m_slider->setValue(percent);
}

void EndpointView::change(const std::string& which, const api::DeployRequest& request)
{
    m_apply->setEnabled(false);
    m_engine.call(this, api::deployEndpoint, {which, request},
                  [this, startsRollout = request.asksForRollout()](const Result<api::Endpoint>& endpoint) {
                      m_apply->setEnabled(true);
                      endpoint ? m_banner.hide() : m_banner.present(endpoint.error().what());
                      if (endpoint && startsRollout)
                          m_tabs->setCurrentWidget(m_rollout);
                      emit changed();
                  });
}

void EndpointView::editSettings()
{
    auto* content = new QWidget;
    auto* form = new QFormLayout(content);
    std::map<std::string, QLineEdit*> fields;
    for (const auto& option : endpointOptions()) {
        const Json value =
            m_endpoint.settings.contains(option.name) ? m_endpoint.settings.at(option.name) : Json();
        QLineEdit* field = fields[option.name] = new QLineEdit(textOf(value));
        field->setAccessibleName(qs(option.name));
        field->setPlaceholderText(qs(option.help));
        field->setToolTip(plainTip(qs(option.help)));
        field->setMinimumWidth(420);
        form->addRow(makeLabel(qs(option.name)), field);
    }
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setWidget(content);
    scroll->setMinimumSize(620, 460);
    openDialog(this, tr("Settings of %1").arg(qs(name())), scroll, [this, fields, edited = name()] {
        api::DeployRequest request;
        for (const auto& [key, field] : fields) {
            if (const std::string typed = field->text().trimmed().toStdString(); field->isModified())
                request.settings[key] = key == "command" ? commandIn(typed) : Json(typed);
        }
        change(edited, request);
    });
}

void EndpointView::exportManifests()
{
    const QString file = askWhereToSave(this, qs(name()), "json");
    if (file.isEmpty())
        return;
    m_engine.perform(
        this,
        [endpoint = name(), path = file.toStdString()](EngineClient& client) {
            replaceFile(path, jsonText(client.call(api::exportEndpoint, {endpoint}), 2));
            return true;
        },
        [this, file](const Result<bool>& saved) {
            saved ? m_banner.inform(tr("Saved %1.").arg(file)) : m_banner.present(saved.error().what());
        });
}

void EndpointView::decide(api::RolloutState outcome, const std::string& version)
{
    m_engine.call(this, outcome == api::RolloutState::Promoted ? api::promoteRollout : api::withdrawRollout,
                  {name(), {version}}, [this](const Result<api::Endpoint>& endpoint) {
                      endpoint ? m_banner.hide() : m_banner.present(endpoint.error().what());
                      emit changed();
                  });
}

void EndpointView::fetchRollouts()
{
    if (m_tabs->currentWidget() != m_rollout || !m_nextRollouts.hasExpired() || name().empty())
        return;
    m_nextRollouts = QDeadlineTimer::Forever;
    m_rolloutsCall.call(api::listRollouts, {name()},
                        [this](const Result<std::vector<api::Rollout>>& rollouts) {
                            m_nextRollouts.setRemainingTime(5000);
                            if (rollouts)
                                m_rollout->present(m_endpoint, m_rollouts = *rollouts);
                        });
}

void EndpointView::fetchMonitoring()
{
    if (m_tabs->currentWidget() != m_drift || !m_nextReport.hasExpired() || name().empty())
        return;
    m_nextReport = QDeadlineTimer::Forever;
    m_reportCall.call(api::getMonitoring, {name()}, [this](const Result<api::MonitoringReport>& report) {
        m_nextReport.setRemainingTime(15'000);
        if (!report) {
            m_drift->present({{{tr("Drift"), report.error().what()}}});
            return;
        }
        m_report = *report;
        showMonitoring();
    });
}

void EndpointView::showMonitoring()
{
    m_drift->present(EndpointCards::monitoring(m_report, m_feature, [this](const std::string& feature) {
        m_feature = feature;
        // The card that was clicked is replaced.
        QTimer::singleShot(0, this, [this] {
            showMonitoring();
            m_drift->ensureVisible(0, 0);
        });
    }));
}

template <typename Report>
EngineLink::Done<Report> EndpointView::fillerOf(CardBoard* board, const QString& meanwhile,
                                                CardRows (*draw)(const Report&))
{
    board->present({{{meanwhile}}});
    return [board, draw](const Result<Report>& report) {
        board->present(report ? draw(*report) : CardRows{{{tr("It did not work"), report.error().what()}}});
    };
}

void EndpointView::replay()
{
    m_tabs->setCurrentWidget(m_replay);
    m_replayCall.call(api::replayRequests, {name(), {candidate()}},
                      fillerOf(m_replay, tr("Replaying…"), EndpointCards::replay));
}

void EndpointView::testLoad()
{
    api::LoadTestOptions options;
    const Json blank = {{"instances", Json::array({Json::object()})}};
    if (Json typed = m_try->request(); !typed.is_null() && (!m_endpoint.baseUrl || typed != blank))
        options.request.emplace(std::move(typed));
    m_loadCall.call(api::testLoad, {name(), options},
                    fillerOf(m_load, tr("Measuring…"), EndpointCards::load));
}

} // namespace trainyard
