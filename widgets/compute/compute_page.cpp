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
    setWidget(makeColumn({top, m_findings, m_gpus, m_queue, m_targets, m_hostList,
                          makeParagraph(tr("Use is recorded while the engine runs. To record it all the "
                                           "time: trainyard engine start --stay"),
                                        "help"),
                          makeLabel(tr("PRICES AND ALERTS"), "section"), new SettingsForm(engine),
                          makeLabel(tr("ENGINE"), "section"), m_facts, nullptr},
                         Theme::kMargin, Theme::kGap));
    connect(m_targets, &TargetsPanel::changed, this, [this] { m_status.request(); });
    connect(m_findings, &FindingList::runWanted, this, &ComputePage::runWanted);
    connect(m_gpus, &GpuGrid::runWanted, this, &ComputePage::runWanted);
    connect(m_queue, &QueueList::runWanted, this, &ComputePage::runWanted);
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
            Overview overview{client.call(api::getEngine), client.call(api::listTargets, {.watch = true}),
                              client.call(api::getComputeStatus)};
            if (client.isRemote())
                overview.engine.url = RemoteEngine::read(client.workspace()).host;
            for (const auto& host : client.call(api::listHosts))
                overview.hosts.emplace_back(host, client.call(api::getHostHistory, {host.host, seconds}));
            return overview;
        },
        [this](const Result<Overview>& overview) {
            m_next.start(m_period->currentIndex() == 0 ? 2000 : 10'000);
            m_status.finished();
            if (overview)
                present(*overview);
            else
                m_load->setText(overview.error().what());
        });
}

void ComputePage::present(const Overview& overview)
{
    const api::EngineStatus& engine = overview.engine;
    m_load->setText(
        tr("Runs in progress: %1  ·  Steps waiting: %2  ·  Reserved: %3 of %4 CPUs, %5 of memory, %6 GPUs")
            .arg(QString::number(engine.activeRuns), QString::number(engine.queuedSteps),
                 QString::number(engine.cpusInUse), QString::number(engine.cpus),
                 QLocale().formattedDataSize(static_cast<qint64>(engine.memoryInUse), 1),
                 QString::number(engine.gpusInUse)));
    m_facts->setText(
        tr("Version %1, process %2, at %3\nWorkspace: %4\nRuns belong to the engine, so closing "
           "this window does not stop them.")
            .arg(qs(engine.version), QString::number(engine.pid), qs(engine.url), qs(engine.workspace)));
    m_findings->present(overview.status.findings);
    m_gpus->present(overview.status.gpus, overview.status.findings);
    m_queue->present(overview.status);
    m_targets->present(overview.targets);
    auto gone = m_hosts;
    for (const auto& [reading, history] : overview.hosts) {
        gone.erase(reading.host);
        HostPanel*& panel = m_hosts[reading.host];
        if (!panel) {
            panel = new HostPanel;
            m_hostList->layout()->addWidget(panel);
        }
        panel->present(reading, history);
    }
    for (const auto& host : gone)
        delete m_hosts.extract(host.first).mapped();
}

} // namespace trainyard
