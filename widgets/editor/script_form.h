#pragma once

#include "editor/run_session.h"
#include "editor/script_needs.h"
#include "kit/controls.h"

namespace trainyard {

// A field for each flag of a command's Python script, which edits `run`, and offers of what else it needs.
class ScriptForm : public QWidget {
    Q_OBJECT

public:
    ScriptForm(PipelineDocument& document, RunSession& session, std::string step);

    void commit();

private:
    struct Field {
        ScriptFlag flag;
        QWidget* control;
        QLabel* error;
        QString shown;
    };

    std::optional<ScriptCall> call() const;
    void refresh();
    void scan(const fs::path& script);
    void buildFields();
    QWidget* makeControl(const ScriptFlag& flag);
    void showValues(const ScriptCall& call);
    void showOffers(const ScriptCall& call);

    PipelineDocument& m_document;
    std::string m_step;
    std::string m_name; // with its groups
    std::pair<fs::path, fs::file_time_type> m_scanned;
    ScriptNeeds m_needs;
    std::vector<Field> m_fields;
    QLabel* m_state = makeParagraph({}, "help");
    QWidget* m_flags = new QWidget;
    QLabel* m_lacking = makeParagraph({}, "help");
    QPushButton* m_supply;
    QLabel* m_unknown = makeParagraph({}, "help");
    QPushButton* m_install;
};

} // namespace trainyard
