#include "features/targets/targets.h"

#include "pipeline/names.h"
#include "qt/tr.h"
#include "store/storage.h"
#include "store/target_store.h"

namespace trainyard {

Targets::Targets(Storage& storage) : m_storage(storage)
{
    for (const auto& [name, kind, settings, drained] : TargetStore(storage.database).all()) {
        m_targets[name] = std::make_shared<ComputeTarget>(storage, name, kind, settings);
        m_targets[name]->setDrained(drained);
    }
}

std::shared_ptr<ComputeTarget> Targets::find(const std::string& name) const
{
    if (!m_targets.contains(name))
        throw Error(
            ErrorCode::NotFound,
            Tr::tr("There is no target '%1'. Add it on the Compute page, or with `trainyard targets add`.",
                   shortened(name)) +
                suggestion(name, keysOf(m_targets)));
    return m_targets.at(name);
}

void Targets::requireUnused(const std::string& name) const
{
    if (m_targets.contains(name) && m_targets.at(name)->isInUse())
        throw Error(
            ErrorCode::Conflict,
            Tr::tr("Steps are running or waiting on %1. Drain it and let them end, or cancel their runs.",
                   name));
}

void Targets::define(const std::string& name, const std::string& kind, const Json& settings)
{
    if (const auto fault = identifierFault(name))
        throw badInput(*fault);
    if (lowered(name) == kLocalTarget)
        throw badInput(Tr::tr("The name 'local' is the engine's own machine."));
    auto target = std::make_shared<ComputeTarget>(m_storage, name, kind, settings);
    const auto known = m_targets.find(name);
    if (known != m_targets.end() && known->second->kind() == kind &&
        known->second->settings() == target->settings())
        return;
    requireUnused(name);
    target->setDrained(known != m_targets.end() && known->second->view().drained);
    TargetStore(m_storage.database).save(name, kind, target->settings());
    m_targets[name] = std::move(target);
}

void Targets::remove(const std::string& name)
{
    requireUnused(find(name)->name());
    TargetStore(m_storage.database).remove(name);
    m_targets.erase(name);
}

void Targets::setDrained(const std::string& name, bool drained)
{
    find(name)->setDrained(drained);
    TargetStore(m_storage.database).setDrained(name, drained);
}

} // namespace trainyard
