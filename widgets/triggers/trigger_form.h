#pragma once

#include "contract/triggers.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

namespace trainyard {

class ParameterRows;
class SourceFields;
struct TriggerKind;

// Creates a trigger or changes one.
class TriggerForm : public QWidget {
    Q_OBJECT

public:
    explicit TriggerForm(EngineLink& engine);
    // A trigger without an id stands for a new one, and only offers its file and its PATH.
    void present(const api::Trigger& trigger);

signals:
    void saved(const trainyard::api::Trigger& trigger);
    void cancelled();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    const TriggerKind& kind() const;
    void changeKind();
    void choosePipeline();
    void readParameters();
    void chainFocus();
    void save();

    EngineLink& m_engine;
    api::Trigger m_original;
    std::string m_newId;
    Json m_declared; // the pipeline's parameters
    QLabel* m_title = makeLabel({}, "title");
    QLineEdit* m_name;
    QLineEdit* m_file;
    QComboBox* m_kind = new ComboBox;
    SourceFields* m_source;
    ParameterRows* m_parameters;
    QComboBox* m_overlap = new ComboBox;
    QLineEdit* m_searchPath;
    QLabel* m_error = makeParagraph({}, "error");
    QPushButton* m_save;
};

} // namespace trainyard
