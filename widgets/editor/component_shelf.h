#pragma once

#include "editor/step_picker.h"
#include "pipeline/editing/components.h"

namespace trainyard {

// The user's saved components, for every palette in the window. Its work is done in the background.
class ComponentShelf : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const Result<std::string>&)>;

    static ComponentShelf& instance();

    const std::vector<PickerEntry>& entries() const { return m_entries; }
    bool has(const std::string& name) const;
    void reload();
    // Gives `work` the library, and `done` its result, unless `owner` is gone by then.
    void use(QObject* owner, std::function<std::string(const ComponentLibrary&)> work, Done done);

signals:
    void changed();

private:
    using QObject::QObject;

    std::vector<PickerEntry> m_entries;
};

// The step types, and then the components.
std::vector<PickerEntry> paletteEntries();

} // namespace trainyard
