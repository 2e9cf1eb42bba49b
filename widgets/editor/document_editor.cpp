#include "editor/document_editor.h"

#include "kit/text.h"
#include "pipeline/editing/rereading.h"
#include "pipeline/editing/yaml_update.h"

#include <QKeyEvent>

namespace trainyard {

DocumentEditor::DocumentEditor(PipelineDocument& document, Language language, Strings path)
    : SourceEditor(language),
      m_document(document),
      m_groups(document.groupPath().groups()),
      m_path(std::move(path))
{
    SendScintilla(SCI_SETUNDOCOLLECTION, 0UL);
    setReadOnly(document.pipeline().translated);
    m_pause.setSingleShot(true);
    m_pause.setInterval(500);
    connect(&m_pause, &QTimer::timeout, this, &DocumentEditor::commitIfReadable);
    connect(this, &QsciScintilla::textChanged, this, [this] {
        m_typed = true;
        m_pause.start();
    });
    connect(&document, &PipelineDocument::changed, this, &DocumentEditor::follow);
}

// Blank lines at the end would keep the value from being written as a block of lines.
std::string DocumentEditor::typedValue() const
{
    std::string typed = bytes();
    typed.erase(typed.find_last_not_of(" \t\r\n") + 1);
    return typed.find('\n') == std::string::npos ? typed : typed + "\n";
}

void DocumentEditor::follow()
{
    if (!isVisible() || m_typed)
        return;
    showError(0, {});
    if (m_path.empty())
        showBytes(m_document.text());
    else if (const std::string& value = m_document.valueAt(m_path).text; value != typedValue())
        showBytes(value);
    m_typed = false;
    m_pause.stop();
}

// Half a line is seldom YAML, and the canvas would go blank for it.
void DocumentEditor::commitIfReadable()
{
    const PipelineReading& reading = m_document.reading();
    auto tree = m_path.empty() && isWellFormed(reading) ? reading.tree : std::nullopt;
    if (tree && !updateTree(*tree, m_document.text(), bytes()))
        tree.reset();
    if (Problems problems; m_path.empty() && !tree && !parseYaml(bytes(), problems))
        showError(problems.back().line, qs(problems.back().message));
    else
        store(std::move(tree));
}

void DocumentEditor::commit()
{
    store({});
}

void DocumentEditor::store(std::optional<YamlNode> tree)
{
    m_pause.stop();
    if (!std::exchange(m_typed, false))
        return;
    showError(0, {});
    if (m_path.empty()) {
        m_document.replaceText(tr("edit the text"), bytes(), std::move(tree));
        return;
    }
    if (m_groups != m_document.groupPath().groups() || !m_document.pipeline().find(m_path.at(1)))
        return;
    const std::string value = typedValue();
    if (const auto refusal =
            m_document.edit(tr("change %1").arg(qs(m_path.back())), [&](PipelineEditor& editor) {
                editor.setValue(m_path, value.empty() ? YamlNode() : yamlText(value));
            })) {
        m_typed = true;
        showError(1, *refusal);
    }
}

void DocumentEditor::keyPressEvent(QKeyEvent* event)
{
    const bool redoes = event->matches(QKeySequence::Redo) ||
                        event->keyCombination() == QKeyCombination(Qt::CTRL | Qt::SHIFT, Qt::Key_Z);
    if (!redoes && !event->matches(QKeySequence::Undo)) {
        SourceEditor::keyPressEvent(event);
        return;
    }
    commit();
    if (redoes)
        m_document.history().redo();
    else
        m_document.history().undo();
}

void DocumentEditor::showEvent(QShowEvent* event)
{
    SourceEditor::showEvent(event);
    follow();
}

} // namespace trainyard
