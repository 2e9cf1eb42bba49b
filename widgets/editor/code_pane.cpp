#include "editor/code_pane.h"

#include "editor/file_editor.h"
#include "editor/script_needs.h"
#include "kit/controls.h"
#include "pipeline/own_code.h"

#include <QTabBar>

namespace trainyard {

CodePane::CodePane(PipelineDocument& document, RunSession& session, LivePreviews& previews, Canvas& canvas)
    : m_document(document),
      m_session(session),
      m_canvas(canvas),
      m_previews(previews),
      m_text(new DocumentEditor(document, CodeEditor::Language::Yaml))
{
    setAccessibleName(tr("Code"));
    setMinimumWidth(240);
    m_text->setAccessibleName(tr("Pipeline text"));
    addTab(m_text, tr("Pipeline"));
    setCornerWidget(makeIconButton("close", tr("Close the code pane"), [this] { hide(); }));
    connect(this, &QTabWidget::tabBarClicked, this, [this](int tab) { m_prefersCode = tab == 1; });
    connect(this, &QTabWidget::currentChanged, this, &CodePane::followSelection, Qt::QueuedConnection);
    connect(&canvas.graph(), &QGraphicsScene::selectionChanged, this, &CodePane::followSelection);
    connect(&document, &PipelineDocument::changed, this, &CodePane::followSelection);
    connect(&previews, &LivePreviews::arrived, this, &CodePane::offerColumns);
    connect(&session, &RunSession::changed, this, &CodePane::offerColumns);
    // Scintilla signals this while it paints.
    connect(m_text, &QsciScintilla::cursorPositionChanged, this, &CodePane::selectStepAtCursor,
            Qt::QueuedConnection);
    connect(&session.run(), &RunWatch::runChanged, this, [this] {
        if (m_stepEditor && m_session.run().isActive())
            m_stepEditor->showError(0, {});
    });
}

const Step* CodePane::selectedStep() const
{
    return m_document.pipeline().find(m_canvas.graph().selectedStep());
}

CodePane::StepCode CodePane::mainCodeOf(const Step& step) const
{
    const std::string name = m_document.problemName(step.id);
    if (step.uses == kPythonStep && !step.files.contains("file"))
        return {{}, {"steps", step.id, kInlineScript}, name};
    if (step.uses == kPythonStep)
        return {step.files.at("file").path, {}, name};
    if (const auto call = scriptCalledBy(step, m_document.valueAt({"steps", step.id, "run"})))
        return {call->file, {}, name};
    for (const auto& option : step.type ? step.type->options : std::vector<Option>()) {
        if (option.kind == OptionKind::Sql && (option.required || step.with.contains(option.name)))
            return {{}, {"steps", step.id, "with", option.name}, name};
    }
    return {};
}

void CodePane::followSelection()
{
    if (isHidden())
        return;
    const Step* step = selectedStep();
    const StepCode code = step ? mainCodeOf(*step) : StepCode();
    const std::string name = step ? m_document.problemName(step->id) : "";
    const bool isOther = std::exchange(m_followed, name) != name;
    // A module that a failure led to stays for as long as its step is selected.
    if (isOther || !step || m_code.file.empty() || code.file.empty() || !isOwnFileOf(*step, m_code.file))
        showStepCode(code);

    const YamlEntry* entry =
        step && !m_document.pipeline().translated ? m_document.valueAt({"steps"}).entry(step->id) : nullptr;
    if (!entry) {
        m_text->shadeLines(0, 0);
        return;
    }
    const std::string_view written = trimmed(
        std::string_view(m_document.text()).substr(entry->key.begin, entry->value.end - entry->key.begin));
    m_text->shadeLines(entry->key.line,
                       entry->key.line + static_cast<int>(std::ranges::count(written, '\n')));
    if (!m_text->hasFocus())
        m_text->goToLine(entry->key.line);
}

void CodePane::showStepCode(const StepCode& code)
{
    if (std::exchange(m_code, code) == code)
        return;
    if (SourceEditor* old = std::exchange(m_stepEditor, nullptr)) {
        removeTab(1);
        // This may be running inside one of its signals.
        QTimer::singleShot(0, old, [old] {
            old->commit();
            old->deleteLater();
        });
    }
    if (!code.file.empty()) {
        auto* editor = new FileEditor(code.file);
        connect(editor, &FileEditor::saved, &m_session, &RunSession::replan);
        connect(editor, &FileEditor::failed, this, &CodePane::failed);
        m_stepEditor = editor;
    } else if (!code.path.empty()) {
        const bool isPython = code.path.back() == kInlineScript;
        m_stepEditor = new DocumentEditor(
            m_document, isPython ? CodeEditor::Language::Python : CodeEditor::Language::Sql, code.path);
    } else {
        return;
    }
    m_stepEditor->setAccessibleName(tr("Step code"));
    addTab(m_stepEditor, withoutMnemonics(qs(code.file.empty() ? phrase("%1: %2", code.step, code.path.back())
                                                               : code.file.filename().native())));
    setTabToolTip(1, code.file.empty() ? QString() : plainTip(qs(code.file)));
    offerColumns();
    if (m_prefersCode && !m_text->hasFocus())
        setCurrentIndex(1);
}

void CodePane::offerColumns()
{
    const Step* step = selectedStep();
    if (!step || !m_stepEditor || !isVisible() || step->uses == "command")
        return;
    QStringList names;
    for (const auto& column : columnsFor(*step, {}, m_previews).columns)
        names << qs(column.name);
    m_stepEditor->setCompletions(names);
}

void CodePane::selectStepAtCursor()
{
    if (!m_text->hasFocus() || m_text->isBeingTyped() || m_document.pipeline().translated)
        return;
    int line = 0;
    int column = 0;
    m_text->getCursorPosition(&line, &column);
    const auto lineStart = static_cast<std::size_t>(m_text->positionFromLineIndex(line, 0));
    for (const auto& entry : m_document.valueAt({"steps"}).entries) {
        if (entry.key.line <= line + 1 && lineStart < entry.value.end &&
            entry.key.text != m_canvas.graph().selectedStep()) {
            m_canvas.graph().select({entry.key.text});
            if (const NodeItem* node = m_canvas.graph().node(entry.key.text))
                m_canvas.ensureVisible(node);
            return;
        }
    }
}

void CodePane::open()
{
    m_prefersCode = true;
    show();
    setCurrentIndex(count() - 1);
    currentWidget()->setFocus();
}

void CodePane::showProblem(const Problem& problem)
{
    m_prefersCode = false;
    show();
    setCurrentWidget(m_text);
    m_text->setFocus();
    m_text->goToLine(problem.line);
    m_text->showError(problem.line, qs(problem.message).remove('`'));
}

void CodePane::showFailure(const PythonFailure& failure)
{
    const Step* step = selectedStep();
    const fs::path file = step ? ownFileOf(*step, failure.file) : fs::path();
    if (!step || (file.empty() && failure.file != kInlineScript))
        return;
    m_prefersCode = true;
    show();
    showStepCode(file.empty() ? mainCodeOf(*step) : StepCode{file, {}, m_document.problemName(step->id)});
    if (!m_stepEditor)
        return;
    setCurrentWidget(m_stepEditor);
    m_stepEditor->goToLine(failure.line);
    m_stepEditor->showError(failure.line, qs(failure.exception));
}

void CodePane::commit()
{
    m_text->commit();
    if (m_stepEditor)
        m_stepEditor->commit();
}

void CodePane::showEvent(QShowEvent* event)
{
    QTabWidget::showEvent(event);
    followSelection();
    emit toggled(true);
}

void CodePane::hideEvent(QHideEvent* event)
{
    QTabWidget::hideEvent(event);
    emit toggled(!isHidden());
}

} // namespace trainyard
