#pragma once

#include "kit/controls.h"
#include "pipeline/triggers/trigger_kinds.h"

#include <map>

namespace trainyard {

// For each parameter of a trigger's pipeline: a fixed value, or one of the event's.
class ParameterRows : public QWidget {
    Q_OBJECT

public:
    // `declared` has the pipeline's defaults. `chosen` has `params` and `pass`, as choices() gives them.
    void present(const Json& declared, const TriggerKind& kind, const Json& chosen);
    Json choices() const;

private:
    struct Row {
        QComboBox* origin = nullptr;
        QLineEdit* value = nullptr;
        bool setToNothing = false;
    };

    QWidget* makeParameter(const std::string& name, const Json& fallback, const TriggerKind& kind,
                           const Json& chosen);

    std::map<std::string, Row> m_rows;
};

} // namespace trainyard
