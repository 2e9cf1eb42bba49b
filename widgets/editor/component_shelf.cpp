#include "editor/component_shelf.h"

#include "protocol/workspace.h"
#include "qt/background.h"

#include <algorithm>

namespace trainyard {
namespace {

ComponentLibrary library()
{
    return ComponentLibrary(userDataFolder() / "components");
}

} // namespace

ComponentShelf& ComponentShelf::instance()
{
    static auto* shelf = new ComponentShelf(QCoreApplication::instance());
    return *shelf;
}

bool ComponentShelf::has(const std::string& name) const
{
    return std::ranges::find(m_entries, name, &PickerEntry::name) != m_entries.end();
}

void ComponentShelf::reload()
{
    runInBackground(
        this, [saved = library()] { return saved.list(); },
        [this](const Result<std::vector<ComponentLibrary::Entry>>& listed) {
            std::vector<PickerEntry> entries;
            for (const auto& [name, uses, description] :
                 listed ? *listed : std::vector<ComponentLibrary::Entry>())
                entries.push_back(
                    {name, uses, tr("Your components"),
                     description.empty() ? tr("A saved %1 step.").arg(qs(uses)) : qs(description)});
            if (std::exchange(m_entries, entries) != entries)
                emit changed();
        });
}

void ComponentShelf::use(QObject* owner, std::function<std::string(const ComponentLibrary&)> work, Done done)
{
    runInBackground(
        owner, [saved = library(), work = std::move(work)] { return work(saved); },
        [this, done = std::move(done)](const Result<std::string>& result) {
            reload();
            done(result);
        });
}

std::vector<PickerEntry> paletteEntries()
{
    std::vector<PickerEntry> entries = stepTypeEntries();
    std::ranges::copy(ComponentShelf::instance().entries(), std::back_inserter(entries));
    return entries;
}

} // namespace trainyard
