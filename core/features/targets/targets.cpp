#include "features/targets/targets.h"

#include "pipeline/names.h"
#include "qt/tr.h"
#include "scheduler/services.h"

namespace trainyard {

Targets::Targets(Services& services) : m_services(services)
{
    for (auto row = services.database.query("SELECT name, kind, settings, drained FROM targets");
         row.next();) {
        auto target = std::make_shared<ComputeTarget>(services, row.text(0), row.text(1), row.json(2));
        target->setDrained(row.integer(3) != 0);
        m_targets[row.text(0)] = std::move(target);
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
    auto target = std::make_shared<ComputeTarget>(m_services, name, kind, settings);
    const auto known = m_targets.find(name);
    if (known != m_targets.end() && known->second->kind() == kind &&
        known->second->settings() == target->settings())
        return;
    requireUnused(name);
    target->setDrained(known != m_targets.end() && known->second->view().at("drained") == true);
    m_services.database.execute(
        "INSERT INTO targets VALUES (?1, ?2, ?3, 0) ON CONFLICT DO UPDATE SET kind = ?2, settings = ?3", name,
        kind, target->settings());
    m_targets[name] = std::move(target);
}

void Targets::remove(const std::string& name)
{
    requireUnused(find(name)->name());
    m_services.database.execute("DELETE FROM targets WHERE name = ?", name);
    m_targets.erase(name);
}

void Targets::setDrained(const std::string& name, bool drained)
{
    find(name)->setDrained(drained);
    m_services.database.execute("UPDATE targets SET drained = ? WHERE name = ?", static_cast<int>(drained),
                                name);
}

} // namespace trainyard
