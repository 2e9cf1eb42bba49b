#pragma once

#include "contract/fields.h"
#include "kit/controls.h"
#include "pipeline/triggers/trigger_kinds.h"

#include <map>

namespace trainyard {

// As in a trigger's definition.
struct ParameterChoices {
    std::map<std::string, Json> params;
    api::Texts pass;
};

// Lets the user give each parameter of a trigger's pipeline a fixed value, or one of the event's values.
class ParameterRows : public QWidget {
    Q_OBJECT

public:
    // `declared` has the pipeline's defaults, and is null while the pipeline cannot be read.
    void present(const Json& declared, const TriggerKind& kind, const ParameterChoices& chosen);
    ParameterChoices choices() const;

private:
    struct Row {
        QComboBox* origin = nullptr;
        QLineEdit* value = nullptr;
        bool setToNothing = false;
    };

    QWidget* makeParameter(const std::string& name, const Json& fallback, const TriggerKind& kind,
                           const ParameterChoices& chosen);

    std::map<std::string, Row> m_rows;
};

} // namespace trainyard
