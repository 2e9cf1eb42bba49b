#include "shell/main_window.h"

#include "compute/compute_page.h"
#include "compute/trouble_bar.h"
#include "editor/editor_actions.h"
#include "editor/pipelines_page.h"
#include "endpoints/endpoints_page.h"
#include "registry/models_page.h"
#include "runs/runs_page.h"
#include "shell/help_menu.h"
#include "shell/notifier.h"
#include "shell/project_picker.h"
#include "shell/settings_dialog.h"
#include "triggers/triggers_page.h"

#include <QApplication>
#include <QMenuBar>
#include <QSettings>
#include <QUrl>

namespace trainyard {

MainWindow::MainWindow(const Workspace& workspace) : m_engine(workspace)
{
    Theme::prepare();
    setFont(QApplication::font());
    setWindowIcon(Theme::icon("trainyard", Tone::Accent));
    m_pipelines = new PipelinesPage(m_engine);
    auto* runs = new RunsPage(m_engine);
    auto* models = new ModelsPage(m_engine);
    auto* endpoints = new EndpointsPage(m_engine);
    auto* compute = new ComputePage(m_engine);
    auto* triggers = new TriggersPage(m_engine, [this] {
        return m_pipelines->current() ? qs(m_pipelines->current()->document().file()) : QString();
    });
    QMenu* view = (new EditorActions(*m_pipelines, *menuBar()))->viewMenu();

    auto* rail = new QFrame;
    rail->setObjectName("rail");
    rail->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    auto* theme = view->addAction(Theme::icon("theme", Tone::Muted), tr("Switch between light and dark"),
                                  QKeySequence(tr("Ctrl+Shift+L")), this,
                                  [] { SettingsDialog::chooseTheme(!Theme::instance().isDark()); });
    auto* settings = new QAction(tr("Settings…"), this);
    settings->setShortcut(tr("Ctrl+,"));
    connect(settings, &QAction::triggered, this,
            [this] { SettingsDialog::open(this, [this] { emit reopeningWanted(); }); });
    QMenu* file = menuBar()->actions().front()->menu();
    file->insertAction(file->actions().back(), settings);
    menuBar()->addMenu(new HelpMenu(*this, qs(workspace.root())));
    new Notifier(m_engine, this);
    auto* banner = new Banner;
    auto* projects = new ProjectPicker(m_engine);
    menuBar()->setCornerWidget(projects);
    view->addAction(tr("Choose a project"), QKeySequence(tr("Ctrl+Shift+J")), projects, &ProjectPicker::open);
    view->addSeparator();
    QWidget* buttons = makeColumn(
        {addPage(m_pipelines, "pipelines", tr("Pipelines"), view), addPage(runs, "runs", tr("Runs"), view),
         addPage(models, "models", tr("Models"), view),
         addPage(endpoints, "endpoints", tr("Endpoints"), view),
         addPage(compute, "compute", tr("Compute"), view),
         addPage(triggers, "triggers", tr("Triggers"), view), nullptr,
         makeRow({makeIconButton("theme", theme->text(), [theme] { theme->trigger(); })}),
         makeRow({makeIconButton("options", tr("Settings"), [settings] { settings->trigger(); })})},
        4, 4);
    // A minimum width would also let a narrow window squeeze longer names.
    qobject_cast<QBoxLayout*>(buttons->layout())->addStrut(60);
    fillWith(rail, buttons);
    // Otherwise the widest of all pages would set the limit, even while it is hidden.
    m_pages->setMinimumWidth(720);
    auto* trouble = new TroubleBar(m_engine);
    setCentralWidget(makeRow({rail, makeColumn({banner, m_pages, trouble})}, 0, 0));

    connect(&m_engine, &EngineLink::lost, banner, [=, this](const QString& cause) {
        banner->present(cause, {{tr("Start the engine"), [this] { m_engine.listen(); }}});
    });
    connect(&m_engine, &EngineLink::noticed, banner, [=](const QString& text) { banner->present(text); });
    connect(&m_engine, &EngineLink::connected, banner, [=] {
        if (!banner->findChildren<QPushButton*>().isEmpty())
            banner->hide();
    });
    const auto narrowTo = [=](const std::string& project) {
        runs->setProject(project);
        models->setProject(project);
        endpoints->setProject(project);
    };
    narrowTo(projects->project());
    connect(projects, &ProjectPicker::chosen, this, narrowTo);
    connect(runs, &RunsPage::allProjectsWanted, projects, &ProjectPicker::chooseAll);
    connect(models, &ModelsPage::allProjectsWanted, projects, &ProjectPicker::chooseAll);
    connect(endpoints, &EndpointsPage::allProjectsWanted, projects, &ProjectPicker::chooseAll);
    const auto showRun = [=, this](const std::string& run) {
        runs->showRun(run);
        showPage(runs);
    };
    connect(models, &ModelsPage::runWanted, this, showRun);
    connect(models, &ModelsPage::pipelinesWanted, this, [this] { showPage(m_pipelines); });
    connect(models, &ModelsPage::deployWanted, this, [=, this](const QString& reference) {
        showPage(endpoints);
        endpoints->askToDeploy(reference);
    });
    connect(compute, &ComputePage::runWanted, this, showRun);
    connect(trouble, &TroubleBar::computeWanted, this, [=, this] { showPage(compute); });
    connect(m_pages, &QStackedWidget::currentChanged, trouble,
            [=, this] { trouble->setQuiet(m_pages->currentWidget() == compute); });
    connect(triggers, &TriggersPage::runWanted, this, showRun);
    connect(triggers, &TriggersPage::pipelineWanted, this, &MainWindow::openFile);
    connect(runs, &RunsPage::pipelineWanted, this, &MainWindow::openFile);
    connect(m_pipelines, &PipelinesPage::attentionWanted, this, [this] { showPage(m_pipelines); });
    connect(m_pipelines, &PipelinesPage::modelWanted, this, [=, this](const QString& reference) {
        models->showVersion(reference);
        showPage(models);
    });
    const auto addLink = [=, this](const char* name, QWidget* page, const auto& choose) {
        m_links[name] = [=, this](const QString& chosen) {
            projects->chooseAll();
            choose(chosen);
            showPage(page);
        };
    };
    addLink("runs", runs, [=](const QString& run) { runs->showRun(run.toStdString()); });
    addLink("models", models, [=](const QString& version) { models->showVersion(version); });
    addLink("endpoints", endpoints, [=](const QString& name) { endpoints->choose(name.toStdString()); });
    addLink("triggers", triggers, [=](const QString& id) { triggers->choose(id.toStdString()); });
    const auto retitle = [this] {
        const QString name = m_pipelines->currentTitle();
        setWindowTitle(name.isEmpty() ? tr("Trainyard") : tr("%1 — Trainyard").arg(name));
    };
    connect(m_pipelines, &PipelinesPage::stateChanged, this, retitle);
    retitle();
    QWidget* last = m_pages->widget(QSettings().value("page").toInt());
    showPage(last ? last : m_pipelines);

    // Only now: under a style sheet, each move into a layout restyles all that is inside the widget.
    Theme::instance().apply(QSettings().value(SettingsDialog::kDarkSetting, true).toBool());
    resize(1280, 800);
    restoreGeometry(QSettings().value("geometry").toByteArray());
    m_engine.listen();
}

// The pages use the link, so they must go before it does.
MainWindow::~MainWindow()
{
    delete takeCentralWidget();
}

void MainWindow::openFile(const QString& file)
{
    if (!file.isEmpty())
        m_pipelines->openFile(file);
    showPage(m_pipelines);
}

void MainWindow::openLink(const QString& link)
{
    const QUrl url(link);
    if (const auto page = m_links.find(url.host()); page != m_links.end())
        page->second(url.path().mid(1));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_pipelines->keepDrafts();
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("page", m_pages->currentIndex());
    QMainWindow::closeEvent(event);
}

QWidget* MainWindow::addPage(QWidget* page, const QString& icon, const QString& name, QMenu* menu)
{
    const int index = m_pages->addWidget(page);
    auto* button = makeIconButton(icon, name, [=, this] { showPage(page); });
    button->setText(name);
    button->setCheckable(true);
    button->setIconSize({22, 22});
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_rail.addButton(button, index);
    const QAction* action =
        menu->addAction(name, QKeySequence(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)), this,
                        [=, this] { showPage(page); });
    button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    return button;
}

void MainWindow::showPage(QWidget* page)
{
    m_pages->setCurrentWidget(page);
    m_rail.button(m_pages->currentIndex())->setChecked(true);
}

} // namespace trainyard
