#include "editor/own_code_form.h"

#include "editor/document_editor.h"
#include "editor/output_offers.h"
#include "editor/script_form.h"
#include "pipeline/own_code.h"

namespace trainyard {

QWidget* makeOwnCodeForm(PipelineDocument& document, RunSession& session, const Step& step,
                         Inspector& inspector)
{
    QWidget* open =
        makeRow({makeButton(
                     Inspector::tr("Open the code"), [&inspector] { emit inspector.codeWanted(); }, "link"),
                 nullptr});
    if (step.uses != kPythonStep) {
        auto* flags = new ScriptForm(document, session, step.id);
        QObject::connect(&inspector, &Inspector::committing, flags, &ScriptForm::commit);
        return makeColumn({open, new OutputOffers(document, session, step.id), flags}, 0, Theme::kGap);
    }
    auto* script =
        new DocumentEditor(document, CodeEditor::Language::Python, {"steps", step.id, kInlineScript});
    script->setCompact(true);
    script->setFixedHeight(150);
    script->setAccessibleName(kInlineScript);
    QObject::connect(&inspector, &Inspector::committing, script, &DocumentEditor::commit);
    return makeColumn({makeLabel(kInlineScript), script, open}, 0, 3);
}

} // namespace trainyard
