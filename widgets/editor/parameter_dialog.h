#pragma once

#include "editor/run_session.h"

#include <QDialog>

namespace trainyard {

// Asks for the parameters' values and runs with them. They stay in force for the plan and for later runs.
class ParameterDialog : public QDialog {
    Q_OBJECT

public:
    ParameterDialog(const PipelineDocument& document, RunSession& session, QWidget* parent);
};

} // namespace trainyard
