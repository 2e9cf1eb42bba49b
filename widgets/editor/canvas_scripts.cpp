#include "editor/canvas.h"
#include "editor/script_needs.h"
#include "kit/text.h"
#include "qt/background.h"

namespace trainyard {

void Canvas::completeScripts(const Strings& steps)
{
    for (const auto& id : steps) {
        const Step* step = m_document.pipeline().find(id);
        const auto call =
            step ? scriptCalledBy(*step, m_document.valueAt({"steps", id, "run"})) : std::nullopt;
        if (!call)
            continue;
        ++m_scriptsBeingRead;
        runInBackground(
            this,
            [script = call->file, pipeline = m_document.source().file] {
                return ScriptNeeds::of(script, pipeline);
            },
            [this, id, name = m_document.problemName(id)](const Result<ScriptNeeds>& needs) {
                // The inspector says why a script cannot be read, and offers its needs later.
                if (needs && m_document.problemName(id) == name) {
                    supplyNeeds(m_document, id, *needs);
                    QStringList open;
                    for (const auto& flag : needs->flags) {
                        if (flag.required && flag.suggested.empty())
                            open << qs(flag.names[0]);
                    }
                    showHint(open.isEmpty() ? QString()
                                            : tr("The script needs a value for %1.").arg(open.join(", ")));
                }
                if (--m_scriptsBeingRead == 0)
                    emit scriptsRead();
            },
            Lane::Waiting);
    }
}

} // namespace trainyard
