#include "comparison/stored_threshold.h"

namespace trainyard {

StoredThreshold::StoredThreshold(EngineLink& engine) : m_engine(engine)
{
    m_state->setAccessibleName(tr("Stored threshold"));
    m_state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_store->setAccessibleName(tr("Store the threshold"));
    m_problem->hide();
    QWidget* content = makeColumn({makeRow({m_state, m_clear, m_store}), m_problem}, 0, Theme::kGap);
    content->layout()->setContentsMargins(Theme::kGap, 0, Theme::kGap, Theme::kGap);
    fillWith(this, content);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void StoredThreshold::load(const std::string& reference)
{
    m_reference = reference;
    m_problem->hide();
    setEnabled(false);
    m_loading.call(api::getVersion, {reference}, [this](const Result<api::VersionDetails>& version) {
        m_problem->setText(version ? "" : version.error().what());
        m_problem->setVisible(!version);
        if (!version)
            return;
        setEnabled(true);
        m_stored = version->summary.threshold;
        present();
        if (m_stored)
            emit loaded(*m_stored);
    });
}

void StoredThreshold::offer(const api::DecisionThreshold& threshold)
{
    m_offered = threshold;
    present();
}

void StoredThreshold::store(bool clear)
{
    const auto done = [this, reference = m_reference](const Result<api::ModelVersion>& version) {
        if (reference != m_reference)
            return;
        m_problem->setText(version ? "" : version.error().what());
        m_problem->setVisible(!version);
        if (version)
            m_stored = version->threshold;
        present();
    };
    if (clear)
        m_engine.call(this, api::clearThreshold, {m_reference}, done);
    else
        m_engine.call(this, api::setThreshold, {m_reference, {m_offered.value, m_offered.positive}}, done);
}

void StoredThreshold::present()
{
    m_state->setText(
        m_stored ? tr("Endpoints and scored files get “%1” above a probability of %2.")
                       .arg(qs(m_stored->positive), qs(numberText(m_stored->value)))
                 : tr("No threshold is stored, so endpoints and scored files get the likeliest class."));
    m_store->setText(tr("Store %1 in this version").arg(m_offered.value, 0, 'f', 2));
    m_store->setEnabled(m_stored != m_offered);
    m_clear->setVisible(m_stored.has_value());
}

} // namespace trainyard
