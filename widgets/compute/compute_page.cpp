#include "compute/compute_page.h"

#include "client/tunnel_client.h"
#include "compute/host_panel.h"
#include "compute/settings_form.h"
#include "compute/targets_panel.h"

namespace trainyard {

ComputePage::ComputePage(EngineLink& engine) : m_engine(engine), m_targets(new TargetsPanel(engine))
{
    constexpr int kDay = 86'400;
    setAccessibleName(tr("Compute"));
    m_period->setAccessibleName(tr("Period"));
    m_period->setMinimumWidth(170);
    m_period->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const auto& [text, seconds] :
         {std::pair(tr("Live, 10 minutes"), 600), std::pair(tr("Past day"), kDay),
          std::pair(tr("Past week"), 7 * kDay), std::pair(tr("Past 4 weeks"), 28 * kDay),
          std::pair(tr("Past 90 days"), 90 * kDay)})
        m_period->addItem(text, seconds);
    connect(m_period, &QComboBox::currentIndexChanged, this, [this] { m_status.request(); });
    m_load->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* top = makeRow({m_load, m_period});
    setWidgetResizable(true);
    setWidget(makeColumn({top, m_targets, m_hostList,
                          makeParagraph(tr("Use is recorded while the engine runs. To record it all the "
                                           "time: trainyard engine start --stay"),
                                        "help"),
                          makeLabel(tr("PRICES AND ALERTS"), "section"), new SettingsForm(engine),
                          makeLabel(tr("ENGINE"), "section"), m_facts, nullptr},
                         Theme::kMargin, Theme::kGap));
    connect(m_targets, &TargetsPanel::changed, this, [this] { m_status.request(); });
    m_next.setSingleShot(true);
    m_next.callOnTimeout([this] {
        // Asking would start an engine that was stopped on purpose.
        if (isVisible() && m_engine.isListening())
            m_status.request();
    });
    connect(&engine, &EngineLink::connected, this, [this] { m_next.start(0); });
}

void ComputePage::fetch()
{
    m_engine.perform(
        this,
        [seconds = m_period->currentData().toInt()](EngineClient& client) {
            Json status = client.call({.path = {"engine"}});
            status["targets"] = client.call({.path = {"targets"}, .query = {{"watch", "true"}}});
            if (client.isRemote())
                status["url"] = RemoteEngine::read(client.workspace()).host;
            for (const auto& host : client.call({.path = {"hosts"}}))
                status["hosts"].push_back(
                    {{"reading", host},
                     {"history", client.call({.path = {"hosts", host.at("host"), "history"},
                                              .query = {{"seconds", toText(seconds)}}})}});
            return status;
        },
        [this](const Result<Json>& status) {
            m_next.start(m_period->currentIndex() == 0 ? 2000 : 10'000);
            m_status.finished();
            if (status)
                present(*status);
            else
                m_load->setText(status.error().what());
        });
}

void ComputePage::present(const Json& status)
{
    const auto field = [&](const char* name) { return textOf(status.at(name)); };
    m_load->setText(
        tr("Runs in progress: %1  ·  Steps waiting: %2  ·  Reserved: %3 of %4 CPUs, %5 of memory, %6 GPUs")
            .arg(field("active_runs"), field("queued_steps"), field("cpus_in_use"), field("cpus"),
                 QLocale().formattedDataSize(status.at("memory_in_use").get<qint64>(), 1),
                 field("gpus_in_use")));
    m_facts->setText(tr("Version %1, process %2, at %3\nWorkspace: %4\nRuns belong to the engine, so closing "
                        "this window does not stop them.")
                         .arg(field("version"), field("pid"), field("url"), field("workspace")));
    m_targets->present(status.at("targets"));
    auto gone = m_hosts;
    for (const auto& host : member(status, "hosts")) {
        gone.erase(plainText(host.at("reading").at("host")));
        HostPanel*& panel = m_hosts[host.at("reading").at("host")];
        if (!panel) {
            panel = new HostPanel;
            m_hostList->layout()->addWidget(panel);
        }
        panel->present(host.at("reading"), host.at("history"));
    }
    for (const auto& host : gone)
        delete m_hosts.extract(host.first).mapped();
}

} // namespace trainyard
