#pragma once

#include "contract/steering.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QDialog>
#include <QLineEdit>

class QFormLayout;

namespace trainyard {

// Asks for a checkpoint and for the settings to change, and starts the fork.
class ForkDialog : public QDialog {
    Q_OBJECT

public:
    // Each of `steps` has checkpoints. The last one of the first step is chosen.
    ForkDialog(EngineLink& engine, std::string run, std::vector<api::StepSteering> steps, QWidget* parent);

signals:
    void started(const std::string& id);

private:
    void presentStep();
    void start();

    EngineLink& m_engine;
    std::string m_run;
    std::vector<api::StepSteering> m_steps;
    ComboBox* m_step = new ComboBox;
    ComboBox* m_checkpoint = new ComboBox;
    QFormLayout* m_settings;
    std::map<std::string, QLineEdit*> m_fields;
    QLabel* m_error = makeParagraph({}, "error");
    QPushButton* m_start = makeButton(ForkDialog::tr("Start the fork"), [this] { start(); }, "accent");
};

} // namespace trainyard
