#include "scheduler/expansion.h"

namespace trainyard {

void Expansion::cancel(const std::string& reason)
{
    m_cancelled = true;
    for (const auto& instance : m_active)
        instance.second->cancel(reason);
}

void Expansion::startInstance(std::size_t number, const std::function<Step()>& read, StepInputs inputs)
{
    RunContext& run = *m_context.run;
    const std::string name = phrase("%1[%2]", m_context.step->id, number);
    const auto ended = [this, number] {
        if (const auto instance = m_active.extract(number)) {
            instance.mapped()->deleteLater();
            instanceEnded(number, instance.mapped()->record());
        }
    };
    StepDriver* driver = m_active[number] =
        new StepDriver(run, run.recordOf(name, *m_context.step), ended, this);
    std::shared_ptr<Step> step;
    try {
        if (!hasEnded(driver->record().state)) {
            step = std::make_shared<Step>(read());
            step->id = name;
        }
    } catch (const Error& error) {
        driver->end(State::Failed, error.what());
        return;
    }
    driver->start(std::move(step), std::move(inputs));
}

void Expansion::stopInstance(std::size_t number, const std::string& reason)
{
    if (const auto instance = m_active.find(number); instance != m_active.end())
        instance->second->cancel(reason);
}

} // namespace trainyard
