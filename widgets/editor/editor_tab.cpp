#include "editor/editor_tab.h"

#include "client/run_requests.h"
#include "editor/code_pane.h"
#include "editor/component_shelf.h"
#include "editor/parameter_dialog.h"

#include <QApplication>
#include <QFileDialog>

namespace trainyard {
namespace {

// The model version that the run registered, if any.
QString registeredBy(const std::optional<api::Run>& run)
{
    if (!run)
        return {};
    for (const auto& [name, step] : run->steps) {
        if (const auto version = step.outputs.find("version");
            step.uses == "model.register" && version != step.outputs.end())
            return textOf(version->second.value.value_or(Json()));
    }
    return {};
}

} // namespace

EditorTab::EditorTab(EngineLink& engine, const fs::path& file, const std::string& savedText,
                     const std::string& draftId)
    : m_document(file, savedText),
      m_draft(m_document, draftId),
      m_session(m_document, engine),
      m_canvas(new Canvas(m_document)),
      m_inspector(new Inspector(m_document, m_session, m_previews)),
      m_panel(new StepPanel(
          m_session.run(), *m_canvas, [this]() -> const Pipeline& { return m_document.pipeline(); },
          [this](const PortRef& port) { return m_session.outputAt(port); })),
      m_breadcrumbs(new Breadcrumbs(m_session.run())),
      m_code(new CodePane(m_document, m_session, m_previews, *m_canvas))
{
    auto* palette = new StepPicker(tr("Search steps"), paletteEntries());
    connect(&ComponentShelf::instance(), &ComponentShelf::changed, palette,
            [palette] { palette->setEntries(paletteEntries()); });
    ComponentShelf::instance().reload();
    connect(palette, &StepPicker::chosen, m_canvas, &Canvas::addStep);
    m_palette = palette;
    m_panel->addTab(m_problems, {});
    m_panel->setRunUpTo([this](const std::string& step) { run(step); });
    m_panel->setSamples([this](const PortRef& port) { return m_previews.at(port, true); });
    QWidget* views =
        makeSplitter("code", Qt::Horizontal, {makeColumn({m_breadcrumbs, m_canvas}), m_code}, {400, 530}, 0);
    m_code->hide();
    QWidget* middle = makeSplitter("dock", Qt::Vertical, {views, m_panel}, {450, 240}, 0);
    QSplitter* panes =
        makeSplitter("editor", Qt::Horizontal, {palette, middle, m_inspector}, {190, 744, 276}, 1);
    panes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    fillWith(this, makeColumn({makeToolbar(), m_banner, panes}));
    setFocusProxy(m_canvas);
    connectParts();
    connectCodePane();
    presentSession();
    palette->setHidden(m_document.pipeline().translated);
    if (const Strings& notes = m_document.reading().pipeline.notes; !notes.empty())
        m_banner->present(qs(shortened(join(notes, "\n"), 900)).remove('`'));
}

// The panes refer to the members, so they must go first.
EditorTab::~EditorTab()
{
    m_inspector->commitPending();
    for (QObject* part : QList<QObject*>{&m_document, &m_document.history(), &m_session, &m_previews,
                                         &m_canvas->graph(), m_code})
        part->blockSignals(true);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* EditorTab::makeToolbar()
{
    QUndoStack& history = m_document.history();
    auto* undo = makeIconButton("undo", tr("Undo"), [&history] { history.undo(); });
    auto* redo = makeIconButton("redo", tr("Redo"), [&history] { history.redo(); });
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(&history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);
    m_overrides = makeButton({}, [this] { m_session.setOverrides({}); });
    m_overrides->setIcon(Theme::icon("close", Tone::Muted));
    m_overrides->setToolTip(tr("Go back to the file's parameters"));
    m_model = makeButton({}, [this] { emit modelWanted(registeredBy(m_session.run().run())); });
    m_model->setIcon(Theme::icon("models", Tone::Good));
    m_retry = makeButton(tr("Retry failed"), [this] { retry(); });
    m_retry->setIcon(Theme::icon("retry"));
    m_resume = makeButton(tr("Resume"), [this] { m_session.resume(); });
    m_cancel = makeButton(tr("Cancel"), [this] { m_session.cancel(); });
    m_cancel->setIcon(Theme::icon("stop"));
    m_run = makeButton(tr("Run"), [this] { run(); }, "accent");
    m_run->setIcon(Theme::icon("run", Tone::OnAccent));
    m_runState->setMinimumWidth(1);

    auto* code = makeIconButton("code", tr("Show the code"), [this] { toggleCode(); });
    code->setCheckable(true);
    connect(m_code, &CodePane::toggled, code, &QToolButton::setChecked);

    QWidget* bar = makeRow(
        {makeIconButton("save", tr("Save"), [this] { save(); }), undo, redo,
         makeIconButton("add", tr("Add a step"), [this] { m_canvas->quickAdd(); }),
         makeIconButton("layout", tr("Arrange automatically"), [this] { m_canvas->arrange(); }),
         makeIconButton("fit", tr("Zoom to fit"), [this] { m_canvas->zoomToFit(); }), code, nullptr,
         m_runState, m_overrides, m_model, m_retry, m_resume, m_cancel,
         makeIconButton("run_with", tr("Run with parameters"), [this] { runWithParameters(); }), m_run},
        6, 6);
    bar->setObjectName("toolbar");
    return bar;
}

void EditorTab::connectParts()
{
    GraphScene& graph = m_canvas->graph();
    RunWatch& watch = m_session.run();
    connect(&graph, &QGraphicsScene::selectionChanged, this, [this] {
        m_inspector->setStep(m_canvas->graph().selectedStep());
        emit stateChanged();
    });
    // A click on a failed node opens its log.
    connect(&graph, &QGraphicsScene::selectionChanged, this, [this] {
        const NodeItem* node = m_canvas->graph().node(m_canvas->graph().selectedStep());
        if (node && node->status().look.tone == Tone::Bad)
            m_panel->showLog();
        else if (const Step* step = m_document.pipeline().find(m_canvas->graph().selectedStep());
                 step && LivePreviews::canPreview(*step) && !m_session.isBusy())
            m_panel->showData();
    });
    connect(&m_previews, &LivePreviews::arrived, this, &EditorTab::presentSession);
    connect(&graph, &GraphScene::presented, this, &EditorTab::presentSession);
    connect(&m_session, &RunSession::changed, this, &EditorTab::presentSession);
    connect(&watch, &RunWatch::stepChanged, this, [this](const std::string& name) {
        if (NodeItem* node = m_canvas->graph().nodeOfRun(name))
            node->setStatus(m_session.statusOf(node->form().id));
    });
    connect(&m_document, &PipelineDocument::changed, this,
            [this] { m_breadcrumbs->present(m_document.reading().pipeline, m_document.groupPath()); });
    connect(m_breadcrumbs, &Breadcrumbs::groupPathWanted, this, &EditorTab::go);
    connect(m_canvas, &GraphView::groupOpened, this,
            [this](const std::string& group) { go(m_breadcrumbs->into(group), {}); });
    connect(m_canvas, &GraphView::groupLeft, m_breadcrumbs, &Breadcrumbs::leaveInnermost);
    connect(&watch, &RunWatch::ticked, this, &EditorTab::presentRun);
    connect(&watch, &RunWatch::runChanged, this, &EditorTab::runEnded);
    connect(&m_session, &RunSession::failedToStart, this, [this](const QString& cause) {
        m_banner->present(QString(cause).remove('`'));
        showNextProblem();
    });
    connect(m_inspector, &Inspector::renameWanted, m_canvas, &Canvas::renameStep);
    connect(m_canvas, &GraphView::stepOpened, this, [this](const std::string& step) {
        if (m_session.statusOf(step).look.tone != Tone::Bad)
            m_inspector->focusField();
    });
    connect(m_problems, &ProblemList::chosen, this, [this](const Problem& problem) {
        m_canvas->reveal(goTo(problem.step));
        // A problem of the whole file has no field to show it in.
        if (problem.line > 0 && (m_code->isVisible() || (problem.step.empty() && problem.field.empty())))
            m_code->showProblem(problem);
        else
            m_inspector->focusField(problem.field);
    });
    connect(&m_document, &PipelineDocument::savedStateChanged, this, &EditorTab::stateChanged);
    connect(&m_document.history(), &QUndoStack::indexChanged, this, &EditorTab::stateChanged);
    connect(&m_document, &PipelineDocument::vanished, this,
            [this] { m_banner->present(tr("The file was moved or deleted. Saving writes it again.")); });
    connect(&m_document, &PipelineDocument::conflicted, this, [this] {
        m_banner->present(tr("The file was changed by another program, and there are unsaved edits here."),
                          {{tr("Load the file's version"), [this] { m_document.resolveConflict(false); }},
                           {tr("Keep my edits"), [this] { m_document.resolveConflict(true); }}});
    });
}

void EditorTab::connectCodePane()
{
    connect(m_inspector, &Inspector::committing, m_code, &CodePane::commit);
    connect(m_inspector, &Inspector::codeWanted, m_code, &CodePane::open);
    connect(m_problems, &ProblemList::lineChosen, m_code, &CodePane::showProblem);
    connect(m_canvas, &Canvas::stepClicked, this, &EditorTab::showFailure);
    connect(m_code, &CodePane::failed, this, [this](const QString& cause) { m_banner->present(cause); });
    // The palette gives up its room, and Tab on the canvas stands in for it.
    connect(m_code, &CodePane::toggled, this,
            [this](bool open) { m_palette->setHidden(open || m_document.pipeline().translated); });
    // Queued, so that the canvas has its new size.
    connect(
        m_code, &CodePane::toggled, this,
        [this] {
            if (NodeItem* node = m_canvas->graph().node(m_canvas->graph().selectedStep()))
                m_canvas->ensureVisible(node);
        },
        Qt::QueuedConnection);
}

void EditorTab::toggleCode()
{
    if (m_code->isHidden()) {
        m_code->open();
        return;
    }
    m_code->hide();
    m_canvas->setFocus();
}

void EditorTab::showFailure()
{
    const api::Step* step = m_session.run().step(m_canvas->graph().selectedName());
    const bool showsFailure = m_session.statusOf(m_canvas->graph().selectedStep()).look.tone == Tone::Bad;
    if (const auto failure = step && showsFailure ? PythonFailure::inReason(step->reason) : std::nullopt)
        m_code->showFailure(*failure);
}

void EditorTab::go(const GroupPath& groupPath, const std::string& selected)
{
    m_inspector->commitPending();
    const bool otherGroup = groupPath.groups() != m_document.groupPath().groups();
    m_document.setGroupPath(groupPath);
    m_canvas->showPlace(m_document.groupPath().prefix(), otherGroup, selected);
    m_inspector->refresh();
    if (otherGroup)
        m_canvas->setFocus();
}

std::string EditorTab::goTo(const std::string& name)
{
    auto [groupPath, id] = GroupPath::to(name);
    if (groupPath != m_document.groupPath())
        go(groupPath, {});
    return id;
}

void EditorTab::presentSession()
{
    for (const auto& [step, node] : m_canvas->graph().nodes()) {
        const auto found = m_previews.problemOf(step);
        node->setStatus(found ? problemStatus(*found) : m_session.statusOf(step));
    }
    const auto count = m_session.problems().size();
    m_problems->present(m_session.problems());
    m_panel->setTabText(m_panel->indexOf(m_problems),
                        count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    m_panel->refreshPreview();

    Strings overrides;
    for (const auto& [name, value] : m_session.overrides())
        overrides.push_back(phrase("%1=%2", name, value));
    m_overrides->setText(withoutMnemonics(qs(shortened(join(overrides), 32))));
    m_overrides->setVisible(!overrides.empty());
    presentRun();
    emit stateChanged();
}

void EditorTab::presentRun()
{
    const auto& run = m_session.run().run();
    const bool busy = m_session.isBusy();
    if (!run || (busy && !m_session.run().isActive()))
        m_runState->setText(busy ? tr("Starting…") : QString());
    else
        m_runState->setText(tr("%1 · %2").arg(
            run->cancelling ? tr("Cancelling") : Theme::look(api::shownState(*run)).word, elapsedText(*run)));
    m_model->setText(withoutMnemonics(registeredBy(run)));
    m_model->setVisible(!busy && !m_model->text().isEmpty());
    m_retry->setVisible(canRetry());
    m_resume->setVisible(m_session.isPaused());
    m_cancel->setVisible(busy || m_session.isPaused());
    if (busy && m_run->hasFocus())
        m_canvas->setFocus();
    m_run->setEnabled(!busy);
}

void EditorTab::runEnded()
{
    const auto& run = m_session.run().run();
    if (!run || !run->ended || std::exchange(m_reportedRun, m_session.run().id()) == m_session.run().id())
        return;
    for (const auto& [name, step] : run->steps) {
        if (step.state != run->state || (step.uses == "group" && step.started) ||
            (step.state != State::Failed && step.state != State::Rejected))
            continue;
        const auto showLog = [this, culprit = name] {
            m_canvas->graph().select({goTo(culprit)});
            m_panel->showLog();
        };
        const QString cause = qs(shortened(run->reason, 600)).remove('`');
        QList<Choice> choices;
        if (PythonFailure::inReason(step.reason))
            choices << Choice{tr("Show the line"), [this, showLog] {
                                  showLog();
                                  showFailure();
                              }};
        // The selection is not taken away from someone who is typing.
        const QWidget* focus = QApplication::focusWidget();
        if (m_inspector->isAncestorOf(focus) || m_code->isAncestorOf(focus))
            choices << Choice{tr("Show the log"), showLog};
        else
            showLog();
        m_banner->present(cause, choices);
        return;
    }
}

bool EditorTab::canRetry()
{
    const auto& run = m_session.run().run();
    return !m_session.isBusy() && run && (run->state == State::Failed || run->state == State::Cancelled);
}

void EditorTab::run(const std::string& until, bool force)
{
    if (m_canvas->isReadingScripts()) {
        m_runState->setText(tr("Starting…"));
        connect(
            m_canvas, &Canvas::scriptsRead, this, [=, this] { run(until, force); }, Qt::SingleShotConnection);
        return;
    }
    m_inspector->commitPending();
    m_banner->hide();
    if (until.empty())
        m_panel->showCharts();
    m_session.start(until, force);
}

void EditorTab::retry()
{
    m_inspector->commitPending();
    m_banner->hide();
    m_session.retry();
}

void EditorTab::runWithParameters()
{
    m_inspector->commitPending();
    auto* dialog = new ParameterDialog(m_document, m_session, this);
    connect(dialog, &QDialog::accepted, m_banner, &QWidget::hide);
    dialog->open();
}

bool EditorTab::attempt(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        m_banner->present(error.what());
        return false;
    }
}

QString EditorTab::askForFile(const QString& title, const QString& filter, const QString& extension)
{
    QFileDialog dialog(this, title,
                       m_document.file().empty() ? QDir::homePath() : qs(m_document.file().parent_path()),
                       filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(
        QStringLiteral("%1.%2").arg(qs(replaced(m_document.pipeline().name, "/", "-")), extension));
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool EditorTab::save()
{
    m_inspector->commitPending();
    return m_document.file().empty() ? saveAs()
                                     : attempt([this] { m_document.save(); }) && !m_document.isModified();
}

bool EditorTab::saveAs()
{
    const QString file = askForFile(tr("Save the pipeline"), tr("Pipelines (*.yaml *.yml *.json)"), "yaml");
    return !file.isEmpty() && attempt([&] { m_document.saveAs(file.toStdString()); });
}

void EditorTab::exportPicture(const QString& extension)
{
    if (const QString file =
            askForFile(tr("Export the graph"), tr("Pictures (*.%1)").arg(extension), extension);
        !file.isEmpty())
        attempt([&] { m_canvas->exportPicture(file); });
}

void EditorTab::showNextProblem()
{
    if (!m_session.problems().empty())
        m_panel->setCurrentWidget(m_problems);
    m_problems->chooseNext();
}

void EditorTab::focusNextPane()
{
    const auto hasFocus = [](const QWidget* pane) { return pane->isAncestorOf(QApplication::focusWidget()); };
    if (hasFocus(m_canvas) && m_code->isVisible())
        m_code->currentWidget()->setFocus(Qt::TabFocusReason);
    else if (hasFocus(m_canvas) || hasFocus(m_code))
        m_inspector->focusField();
    else
        (hasFocus(m_inspector)                         ? m_panel
         : hasFocus(m_panel) && m_palette->isVisible() ? m_palette
                                                       : m_canvas)
            ->setFocus(Qt::TabFocusReason);
}

} // namespace trainyard
