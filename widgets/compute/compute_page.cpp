#include "compute/compute_page.h"

namespace trainyard {

ComputePage::ComputePage(EngineLink& engine) : m_engine(engine)
{
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(420);
    m_bar->setAccessibleName(tr("CPUs reserved"));
    fillWith(
        this,
        makeColumn({makeLabel(tr("This machine"), "title"), makeLabel(tr("CPUS"), "section"), m_load, m_bar,
                    makeLabel(tr("ENGINE"), "section"), m_facts,
                    makeParagraph(tr("Runs belong to the engine, so closing this window does not stop them."),
                                  "muted"),
                    nullptr},
                   2 * Theme::kMargin, Theme::kGap));
    connect(&engine, &EngineLink::happened, this, [this](const Json& event) {
        if (isVisible() && event.at("type") != "stopping")
            m_status.request();
    });
}

void ComputePage::fetch()
{
    m_engine.call(this, {.path = {"engine"}}, [this](const Result<Json>& status) {
        m_status.finished();
        if (!status) {
            m_facts->setText(status.error().what());
            return;
        }
        const auto field = [&](const char* name) { return textOf(status->at(name)); };
        m_load->setText(
            tr("%1 of %2 reserved  ·  steps waiting for a CPU: %3  ·  runs in progress: %4")
                .arg(field("cpus_in_use"), field("cpus"), field("queued_steps"), field("active_runs")));
        m_bar->setRange(0, status->at("cpus"));
        m_bar->setValue(status->at("cpus_in_use"));
        m_facts->setText(tr("Version %1, process %2, at %3\nWorkspace: %4")
                             .arg(field("version"), field("pid"), field("url"), field("workspace")));
    });
}

} // namespace trainyard
