#include "editor/editor_actions.h"

#include "editor/pipelines_page.h"

#include <QSettings>

namespace trainyard {
namespace {

template <typename... Arguments>
auto onCanvas(auto command, Arguments... arguments)
{
    return [=](EditorTab& tab) { (tab.canvas().*command)(arguments...); };
}

std::string selectedStep(EditorTab& tab)
{
    return tab.canvas().graph().selectedStep();
}

bool hasSelection(EditorTab& tab)
{
    return !tab.canvas().graph().selectedItems().isEmpty();
}

bool isOnGroup(EditorTab& tab)
{
    const Step* step = tab.document().pipeline().find(selectedStep(tab));
    return step && step->group;
}

bool isIdle(EditorTab& tab)
{
    return !tab.session().isBusy();
}

bool canRunStep(EditorTab& tab)
{
    return isIdle(tab) && !selectedStep(tab).empty();
}

} // namespace

EditorActions::EditorActions(PipelinesPage& page, QMenuBar& bar)
    : QObject(&page), m_page(page), m_context(new QMenu(&page))
{
    fillFileMenu(bar.addMenu(tr("&File")));
    fillEditMenu(bar.addMenu(tr("&Edit")));
    m_view = bar.addMenu(tr("&View"));
    fillViewMenu(m_view);
    fillRunMenu(bar.addMenu(tr("&Run")));
    connect(&page, &PipelinesPage::stateChanged, this, &EditorActions::update);
    connect(&page, &PipelinesPage::contextMenuWanted, m_context, [this](QPoint at) { m_context->popup(at); });
    update();
}

QAction* EditorActions::add(QMenu* menu, const QString& text, const QString& shortcut, const Command& command,
                            Condition available)
{
    QAction* action = menu->addAction(text, QKeySequence(shortcut), this, [this, command] {
        if (EditorTab* tab = m_page.current()) {
            tab->inspector().commitPending();
            command(*tab);
        }
    });
    m_actions.emplace_back(action, std::move(available));
    return action;
}

QAction* EditorActions::addToggle(const QString& text, const QString& setting,
                                  std::function<void(EditorTab&, bool)> apply)
{
    QAction* action = m_view->addAction(text);
    action->setCheckable(true);
    action->setChecked(QSettings().value(setting, true).toBool());
    const auto applyToCurrent = [this, action, apply = std::move(apply)] {
        if (EditorTab* tab = m_page.current())
            apply(*tab, action->isChecked());
    };
    connect(action, &QAction::toggled, this, [=](bool on) {
        QSettings().setValue(setting, on);
        applyToCurrent();
    });
    connect(&m_page, &PipelinesPage::stateChanged, this, applyToCurrent);
    applyToCurrent();
    return action;
}

void EditorActions::fillFileMenu(QMenu* menu)
{
    menu->addAction(tr("New pipeline"), QKeySequence(tr("Ctrl+N")), this,
                    [this] { m_page.openTemplate("empty"); });
    menu->addAction(tr("Open…"), QKeySequence(tr("Ctrl+O")), &m_page, &PipelinesPage::browse);
    QMenu* recent = menu->addMenu(tr("Open recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& file : PipelinesPage::recentFiles())
            recent->addAction(withoutMnemonics(file), this, [this, file] { m_page.openFile(file); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    add(menu, tr("Save"), tr("Ctrl+S"), &EditorTab::save);
    add(menu, tr("Save as…"), tr("Ctrl+Shift+S"), &EditorTab::saveAs);
    add(menu, tr("Export the graph as PNG…"), {}, [](EditorTab& tab) { tab.exportPicture("png"); });
    add(menu, tr("Export the graph as SVG…"), {}, [](EditorTab& tab) { tab.exportPicture("svg"); });
    menu->addSeparator();
    add(menu, tr("Close the tab"), tr("Ctrl+W"), [this](EditorTab&) { m_page.closeCurrent(); });
    menu->addAction(tr("Quit"), QKeySequence(tr("Ctrl+Q")), this, [this] { m_page.window()->close(); });
}

void EditorActions::fillEditMenu(QMenu* menu)
{
    m_undo = add(
        menu, {}, tr("Ctrl+Z"), [](EditorTab& tab) { tab.document().history().undo(); },
        [](EditorTab& tab) { return tab.document().history().canUndo(); });
    m_redo = add(
        menu, {}, tr("Ctrl+Shift+Z"), [](EditorTab& tab) { tab.document().history().redo(); },
        [](EditorTab& tab) { return tab.document().history().canRedo(); });
    menu->addSeparator();
    const auto cut = [](EditorTab& tab) {
        tab.canvas().copy();
        tab.canvas().removeSelection();
    };
    // Tab is the canvas's own key, since elsewhere it must move the focus.
    m_context->addActions(
        {add(menu, tr("Add a step…\tTab"), {}, onCanvas(&Canvas::quickAdd)),
         add(menu, tr("Rename"), tr("F2"), onCanvas(&Canvas::rename), hasSelection),
         add(menu, tr("Cut"), tr("Ctrl+X"), cut, hasSelection),
         add(menu, tr("Copy"), tr("Ctrl+C"), onCanvas(&Canvas::copy), hasSelection),
         add(menu, tr("Paste"), tr("Ctrl+V"), onCanvas(&Canvas::paste)),
         add(menu, tr("Duplicate"), tr("Ctrl+D"), onCanvas(&Canvas::duplicate), hasSelection),
         add(menu, tr("Delete"), tr("Del"), onCanvas(&Canvas::removeSelection), hasSelection),
         add(menu, tr("Add a comment frame"), tr("Ctrl+G"), onCanvas(&Canvas::addFrame))});
    menu->addSeparator();
    m_context->addSeparator();
    m_context->addActions(
        {add(menu, tr("Fold into a group"), tr("Ctrl+K"), onCanvas(&Canvas::fold), hasSelection),
         add(menu, tr("Unfold the group"), tr("Ctrl+Shift+K"), onCanvas(&Canvas::unfold), isOnGroup),
         add(
             menu, tr("Open the group\tEnter"), {},
             [](EditorTab& tab) { emit tab.canvas().groupOpened(selectedStep(tab)); }, isOnGroup),
         add(menu, tr("Save as a component"), {}, onCanvas(&Canvas::saveComponent), hasSelection)});
    add(menu, tr("Leave the group\tBackspace"), {}, onCanvas(&Canvas::groupLeft),
        [](EditorTab& tab) { return !tab.document().groupPath().stops.empty(); });
    add(menu, tr("Remove a component…"), {}, onCanvas(&Canvas::removeComponent));
    menu->addSeparator();
    add(menu, tr("Select all"), tr("Ctrl+A"), onCanvas(&Canvas::selectAllSteps));
    add(menu, tr("Select the next frame"), tr("Ctrl+Shift+G"), onCanvas(&Canvas::selectNextFrame));
    add(menu, tr("Find a step…"), tr("Ctrl+F"), onCanvas(&Canvas::find));
    menu->addSeparator();
    add(menu, tr("Align left edges"), tr("Ctrl+["), onCanvas(&Canvas::align, Qt::LeftEdge), hasSelection);
    add(menu, tr("Align top edges"), tr("Ctrl+]"), onCanvas(&Canvas::align, Qt::TopEdge), hasSelection);
    add(menu, tr("Arrange automatically"), tr("Ctrl+L"), onCanvas(&Canvas::arrange));
}

void EditorActions::fillViewMenu(QMenu* menu)
{
    add(menu, tr("Zoom to fit"), tr("Ctrl+0"), onCanvas(&Canvas::zoomToFit));
    add(menu, tr("Zoom in"), tr("Ctrl+="), onCanvas(&Canvas::zoomBy, 1.25));
    add(menu, tr("Zoom out"), tr("Ctrl+-"), onCanvas(&Canvas::zoomBy, 0.8));
    addToggle(tr("Palette"), "panes/palette", &EditorTab::showPalette)->setShortcut(tr("Alt+1"));
    addToggle(tr("Dock"), "panes/dock", [](EditorTab& tab, bool on) {
        tab.panel().setVisible(on);
    })->setShortcut(tr("Alt+2"));
    addToggle(tr("Inspector"), "panes/inspector", [](EditorTab& tab, bool on) {
        tab.inspector().setVisible(on);
    })->setShortcut(tr("Alt+3"));
    addToggle(tr("Minimap"), "minimap", [](EditorTab& tab, bool on) { tab.canvas().setMinimapWanted(on); });
    addToggle(tr("Snap to the grid"), "snap",
              [](EditorTab& tab, bool on) { tab.canvas().graph().setSnapping(on); });
    menu->addSeparator();
    add(menu, tr("Show the code"), tr("Ctrl+E"), &EditorTab::toggleCode);
    add(menu, tr("Next pane"), tr("F6"), &EditorTab::focusNextPane);
    add(menu, tr("Next problem"), tr("F8"), &EditorTab::showNextProblem);
    add(
        menu, tr("Show the step's next port"), tr("Ctrl+P"),
        [](EditorTab& tab) { tab.panel().showNextPort(); }, hasSelection);
    menu->addSeparator();
}

void EditorActions::fillRunMenu(QMenu* menu)
{
    add(menu, tr("Run"), tr("Ctrl+R"), [](EditorTab& tab) { tab.run(); }, isIdle);
    add(menu, tr("Run with parameters…"), tr("Ctrl+Shift+R"), &EditorTab::runWithParameters, isIdle);
    m_context->addSeparator();
    m_context->addActions({add(
                               menu, tr("Run up to this step"), tr("Ctrl+U"),
                               [](EditorTab& tab) { tab.run(selectedStep(tab)); }, canRunStep),
                           add(
                               menu, tr("Force this step to run"), tr("Ctrl+Shift+U"),
                               [](EditorTab& tab) { tab.run(selectedStep(tab), true); }, canRunStep),
                           add(
                               menu, tr("Show the step's log"), tr("Ctrl+J"),
                               [](EditorTab& tab) { tab.panel().showLog(); }, hasSelection)});
    add(menu, tr("Retry failed"), tr("Ctrl+T"), &EditorTab::retry, &EditorTab::canRetry);
    add(
        menu, tr("Cancel"), tr("Ctrl+."), [](EditorTab& tab) { tab.session().cancel(); },
        std::not_fn(isIdle));
}

void EditorActions::update()
{
    EditorTab* tab = m_page.isVisible() ? m_page.current() : nullptr;
    for (const auto& [action, available] : m_actions)
        action->setEnabled(tab && (!available || available(*tab)));
    m_undo->setText(
        tr("Undo %1").arg(tab ? withoutMnemonics(tab->document().history().undoText()) : QString()));
    m_redo->setText(
        tr("Redo %1").arg(tab ? withoutMnemonics(tab->document().history().redoText()) : QString()));
}

} // namespace trainyard
