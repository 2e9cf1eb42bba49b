#pragma once

#include "editor/pipeline_document.h"
#include "editor/source_editor.h"

namespace trainyard {

// Edits a pipeline's text, or one value in it, such as a query. Typing becomes an edit of the document after
// a pause, and Undo is the document's.
class DocumentEditor : public SourceEditor {
    Q_OBJECT

public:
    // An empty `path` stands for the whole text.
    DocumentEditor(PipelineDocument& document, Language language, Strings path = {});

    void commit() override;
    bool isBeingTyped() const { return m_typed; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void commitIfReadable();
    void store(std::optional<YamlNode> tree);
    std::string typedValue() const;

    PipelineDocument& m_document;
    Strings m_groups;
    Strings m_path;
    bool m_typed = false; // since the last commit
    QTimer m_pause;
};

} // namespace trainyard
