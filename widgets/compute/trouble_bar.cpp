#include "compute/trouble_bar.h"

#include "contract/health.h"

namespace trainyard {

TroubleBar::TroubleBar(EngineLink& engine) : m_engine(engine)
{
    setAccessibleName(tr("Sick GPUs"));
    m_next.setSingleShot(true);
    m_next.callOnTimeout([this] {
        // Asking would start an engine that was stopped on purpose.
        if (m_engine.isListening())
            m_status.request();
    });
    connect(&engine, &EngineLink::connected, this, [this] { m_next.start(3000); });
}

void TroubleBar::setQuiet(bool quiet)
{
    m_quiet = quiet;
    if (quiet)
        hide();
}

void TroubleBar::fetch()
{
    m_engine.call(this, api::getComputeStatus, {}, [this](const Result<api::ComputeStatus>& status) {
        m_status.finished();
        m_next.start(status && !status->gpus.empty() ? 4000 : 15'000);
        QStringList sentences;
        for (const auto& finding : status ? status->findings : std::vector<api::Finding>())
            sentences << qs(finding.text);
        // What the user has closed stays closed until something else is wrong.
        if (std::exchange(m_said, sentences.join(' ')) == sentences.join(' '))
            return;
        if (sentences.isEmpty() || m_quiet)
            hide();
        else
            present(m_said, {{tr("Show the GPUs"), [this] { emit computeWanted(); }}});
    });
}

} // namespace trainyard
