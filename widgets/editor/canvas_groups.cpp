#include "editor/canvas.h"
#include "editor/component_shelf.h"
#include "graph/auto_layout.h"

#include <algorithm>

namespace trainyard {

void Canvas::fold()
{
    const auto nodes = graph().selected<NodeItem>();
    if (nodes.isEmpty())
        return;
    const QPointF corner = (*std::ranges::min_element(nodes, {}, &NodeItem::x))->pos();
    create(tr("fold into a group"), [&](PipelineEditor& editor) {
        return Strings{editor.fold(graph().selectedSteps(), {corner.x(), corner.y()})};
    });
}

void Canvas::unfold()
{
    create(tr("unfold a group"), [this](PipelineEditor& editor) {
        Strings freed = editor.unfold(graph().selectedStep());
        // They need more room than the group did.
        editor.place(automaticLayout(editor.pipeline()));
        return freed;
    });
    zoomToFit();
}

void Canvas::saveComponent()
{
    const std::string step = graph().selectedStep();
    edit({}, [&](const PipelineEditor& editor) {
        ComponentShelf::instance().use(
            this,
            [yaml = editor.component(step),
             file = m_document.source().file](const ComponentLibrary& library) {
                library.save(yaml, file);
                return std::string();
            },
            [this, step](const Result<std::string>& saved) {
                showHint(saved ? tr("%1 is now in the palette, for any pipeline.").arg(qs(step))
                               : QString::fromUtf8(saved.error().what()));
            });
    });
}

void Canvas::removeComponent()
{
    StepPicker::popUp(this, mapToGlobal(QPoint(width() / 2 - 125, Theme::kGap)), tr("Remove a component"),
                      ComponentShelf::instance().entries(), [this](const std::string& name) {
                          ComponentShelf::instance().use(
                              this,
                              [name](const ComponentLibrary& library) {
                                  library.remove(name);
                                  return name;
                              },
                              [this](const Result<std::string>& removed) {
                                  showHint(removed ? tr("%1 is no longer in the palette.").arg(qs(*removed))
                                                   : QString::fromUtf8(removed.error().what()));
                              });
                      });
}

void Canvas::addComponent(const std::string& name, Position place)
{
    ComponentShelf::instance().use(
        this,
        [name, file = m_document.file()](const ComponentLibrary& library) {
            if (file.empty() && library.hasCode(name))
                throw badInput(
                    tr("Save the pipeline first: the component's code is copied beside it.").toStdString());
            return library.take(name, file);
        },
        [this, place](const Result<std::string>& text) {
            if (text)
                create(tr("add a component"),
                       [&](PipelineEditor& editor) { return editor.paste(*text, place); });
            else
                showHint(QString::fromUtf8(text.error().what()));
        });
}

} // namespace trainyard
