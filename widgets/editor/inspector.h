#pragma once

#include "editor/field_editor.h"

#include <QScrollArea>
#include <QTimer>

namespace trainyard {

class FoldedForm;
class TuneForm;

// The form for the selected step, made from its type's declaration; with no step, the pipeline's own.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(PipelineDocument& document, RunSession& session, LivePreviews& previews);

    void setStep(const std::string& step);
    void refresh();
    // `field` is as a Problem names it. If it is empty or unknown, the first field gets the focus.
    void focusField(const std::string& field = {});
    // Applies what is being typed. Call it before a save or a run.
    void commitPending();

signals:
    void renameWanted(const std::string& from, const std::string& to);
    // From commitPending(), for the editors that are not its fields.
    void committing();
    void codeWanted();

protected:
    // Tab follows the layout. Qt's own order is that of creation, and many controls are made late.
    bool focusNextPrevChild(bool next) override;

private:
    void present();
    void retireForm();
    void rebuild();
    void buildStepForm(const Step& step);
    void addGroupFields(const std::string& id);
    void addOrderFields(const std::string& id);
    void addPlain(const std::string& id, const std::string& key, OptionKind kind, FieldForm form,
                  const QString& help);
    void buildPipelineForm();
    void addTuning(const Step& step);
    void addStepOptions(const Step& step);
    void addField(FieldSpec spec);
    void addOptions(const Strings& path, const std::vector<Option>& options);
    Strings outputsThatFit(const PortRef& input) const;

    PipelineDocument& m_document;
    RunSession& m_session;
    LivePreviews& m_previews;
    std::string m_step;
    std::string m_builtFor;
    QTimer m_building; // runs while m_form is retired
    FoldedForm* m_form = nullptr;
    QLineEdit* m_name = nullptr;
    QLabel* m_otherProblems = nullptr;
    QList<FieldEditor*> m_fields;
    TuneForm* m_tuning = nullptr;
};

} // namespace trainyard
