#include "editor/pipelines_page.h"

#include "editor/retraining_dialog.h"
#include "editor/template_dialog.h"
#include "editor/welcome_page.h"
#include "pipeline/importers/importers.h"
#include "runs/run_heading.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QTabBar>

#include <algorithm>
#include <ranges>

namespace trainyard {
namespace {

std::string shipped(const QString& path)
{
    QFile file(":/" + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

std::string templateText(const QString& name)
{
    return shipped(QStringLiteral("templates/%1.yaml").arg(name));
}

} // namespace

PipelinesPage::PipelinesPage(EngineLink& engine) : m_engine(engine), m_welcome(new WelcomePage)
{
    setAcceptDrops(true);
    m_tabs->setTabsClosable(true);
    m_tabs->addTab(m_welcome, tr("Welcome"));
    m_tabs->tabBar()->setTabButton(0, QTabBar::RightSide, nullptr);
    fillWith(this, makeColumn({m_banner, m_tabs}));
    m_welcome->setRecentFiles(recentFiles());
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, &PipelinesPage::closeTab);
    connect(m_tabs, &QTabWidget::currentChanged, this, &PipelinesPage::stateChanged);
    connect(m_welcome, &WelcomePage::sampleChosen, this, &PipelinesPage::openSample);
    connect(m_welcome, &WelcomePage::templateChosen, this, &PipelinesPage::askToFillTemplate);
    connect(m_welcome, &WelcomePage::fileChosen, this, &PipelinesPage::openFile, Qt::QueuedConnection);
    connect(m_welcome, &WelcomePage::retrainingWanted, this, [this] {
        auto* dialog = new RetrainingDialog(m_engine, this);
        connect(dialog, &RetrainingDialog::made, this, [this](const QString& file, const QString& trigger) {
            openFile(file);
            m_banner->inform(tr("The trigger %1 now starts this pipeline for each new file.").arg(trigger));
        });
        dialog->open();
    });
    connect(m_welcome, &WelcomePage::browseWanted, this, &PipelinesPage::browse);

    restoreTabs();
    connect(m_tabs, &QTabWidget::currentChanged, this, &PipelinesPage::rememberTabs);
}

void PipelinesPage::restoreTabs()
{
    const QSettings settings;
    const QStringList files = settings.value(kReopenSetting, true).toBool()
                                  ? settings.value("tabs/files").toStringList()
                                  : QStringList();
    const int shown = settings.value("tabs/current").toInt();
    std::vector<Draft::Recovered> drafts = Draft::abandoned();
    const auto restore = [this](const Draft::Recovered& draft) {
        EditorTab* tab = addTab(new EditorTab(m_engine, draft.file, draft.savedText, draft.id));
        tab->document().replaceText(tr("restore unsaved edits"), draft.text);
        tab->banner().inform(tr("Your unsaved edits were restored."));
        tab->document().checkFile();
    };
    QWidget* front = m_welcome;
    for (int index = 1; const QString& file : files) {
        if (const auto draft =
                std::ranges::find(drafts, fs::path(file.toStdString()), &Draft::Recovered::file);
            draft != drafts.end()) {
            restore(*draft);
            drafts.erase(draft);
        } else if (QFileInfo(file).isFile()) {
            openFile(file);
        }
        if (index++ == shown)
            front = m_tabs->currentWidget();
    }
    m_tabs->setCurrentWidget(front);
    std::ranges::for_each(drafts, restore);
    rememberTabs();
}

// A pipeline that has not been saved yet has an empty entry, which keeps the place of its draft.
void PipelinesPage::rememberTabs() const
{
    QStringList files;
    for (int index = 1; index < m_tabs->count(); ++index)
        files << qs(static_cast<EditorTab*>(m_tabs->widget(index))->document().file());
    QSettings settings;
    settings.setValue("tabs/files", files);
    settings.setValue("tabs/current", m_tabs->currentIndex());
}

PipelinesPage::~PipelinesPage()
{
    // Closing the tabs must not be reported to a window that is being destroyed.
    blockSignals(true);
    m_tabs->disconnect(this);
}

QStringList PipelinesPage::recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void PipelinesPage::remember(const fs::path& file)
{
    QStringList files = recentFiles();
    if (file.empty() || files.value(0) == qs(file))
        return;
    files.removeAll(qs(file));
    files.prepend(qs(file));
    QSettings().setValue("recent", files.mid(0, 10));
    m_welcome->setRecentFiles(recentFiles());
}

void PipelinesPage::openFile(const QString& file)
{
    if (file.startsWith(kPipelineOfRun)) {
        const std::string run = file.mid(kPipelineOfRun.size()).toStdString();
        m_engine.call(this, api::getSubmission, {run}, [this, run](const Result<api::Submission>& ran) {
            ran ? openAsRun(run, *ran) : m_banner->present(ran.error().what());
        });
        return;
    }
    try {
        const PipelineSource source = loadPipelineFile(file.toStdString());
        for (auto* tab : m_tabs->findChildren<EditorTab*>()) {
            const bool showsEarlierText =
                tab->document().isModified() && contains(m_tabsOfRuns | std::views::values, tab);
            if (std::error_code error;
                !showsEarlierText && fs::equivalent(tab->document().file(), source.file, error)) {
                m_tabs->setCurrentWidget(tab);
                emit attentionWanted();
                return;
            }
        }
        if (source.text.size() > kMaxPipelineBytes)
            throw badInput(readPipeline(source).problems.at(0).text(source.file));
        addTab(new EditorTab(m_engine, source.file, source.text));
    } catch (const std::exception& error) {
        m_banner->present(error.what());
        emit attentionWanted();
    }
}

// An earlier text opens as an unsaved edit of its file, so that its paths still lead to the same files.
void PipelinesPage::openAsRun(const std::string& run, const api::Submission& ran)
{
    const std::string& text = ran.text;
    Overrides overrides;
    for (const auto& [name, value] : ran.params)
        overrides[name] = plainText(value);
    for (auto* tab : m_tabs->findChildren<EditorTab*>()) {
        if (tab->document().source().file == ran.file && tab->document().text() == text &&
            tab->session().overrides() == overrides) {
            m_tabs->setCurrentWidget(tab);
            return;
        }
    }
    const bool wasSaved = fs::path(ran.file) != PipelineDocument({}, {}).source().file;
    std::error_code absent;
    const std::string today =
        wasSaved && fs::is_regular_file(ran.file, absent) ? readRange(ran.file, 0, kMaxPipelineBytes) : "";
    EditorTab* tab =
        addTab(new EditorTab(m_engine, wasSaved ? ran.file : "", today.empty() && !wasSaved ? text : today));
    tab->document().replaceText(tr("show what ran"), text);
    tab->session().setOverrides(overrides);
    if (today == text)
        return;
    m_tabsOfRuns[run] = tab;
    const QString shown = tr("This is the pipeline as run %1 ran it.").arg(qs(run).left(10));
    if (today.empty())
        tab->banner().inform(shown);
    else
        tab->banner().inform(shown + ' ' + tr("The file is different now, and saving this would replace it."),
                             {{tr("Open today's file"), [this, file = qs(ran.file)] { openFile(file); }}});
}

void PipelinesPage::browse()
{
    const QString folder =
        recentFiles().isEmpty() ? QDir::homePath() : QFileInfo(recentFiles().first()).path();
    for (const QString& file : QFileDialog::getOpenFileNames(this, tr("Open a pipeline"), folder,
                                                             tr("Pipelines (*.yaml *.yml *.json)")))
        openFile(file);
}

void PipelinesPage::askToFillTemplate(const QString& name)
{
    if (name == "empty") {
        openTemplate(name);
        return;
    }
    auto* dialog = new TemplateDialog(m_engine, templateText(name), this);
    connect(dialog, &TemplateDialog::filledIn, this, [this, name](const std::string& text) {
        EditorTab* tab = addTab(new EditorTab(m_engine, {}, templateText(name)));
        // As an edit, so that it is kept as a draft and not closed unasked.
        tab->document().replaceText(tr("fill in the template"), text);
        tab->run();
    });
    dialog->open();
}

void PipelinesPage::openTemplate(const QString& name)
{
    EditorTab* tab = addTab(new EditorTab(m_engine, {}, templateText(name)));
    if (!tab->document().pipeline().steps.empty())
        tab->canvas().graph().select({tab->document().pipeline().steps.front().id});
}

// The user gets a copy of their own, which later edits stay in.
void PipelinesPage::openSample(const QString& name)
{
    runInBackground(
        this,
        [name] {
            const fs::path folder = userDataFolder() / "samples" / name.toStdString();
            fs::create_directories(folder);
            for (const QString& file : QDir(":/samples/" + name).entryList(QDir::Files)) {
                if (const fs::path copy = folder / file.toStdString(); !fs::exists(copy))
                    replaceFile(copy, shipped(QStringLiteral("samples/%1/%2").arg(name, file)));
            }
            return folder / "pipeline.yaml";
        },
        [this](const Result<fs::path>& file) {
            if (file)
                openFile(qs(*file));
            else
                m_banner->present(file.error().what());
        });
}

EditorTab* PipelinesPage::addTab(EditorTab* tab)
{
    const auto retitle = [this, tab] {
        m_tabs->setTabText(m_tabs->indexOf(tab), withoutMnemonics(tab->document().title()));
        m_tabs->setTabToolTip(m_tabs->indexOf(tab), plainTip(qs(tab->document().file())));
        remember(tab->document().file());
        rememberTabs();
    };
    m_banner->hide();
    m_tabs->setCurrentIndex(m_tabs->addTab(tab, {}));
    retitle();
    connect(&tab->document(), &PipelineDocument::savedStateChanged, this, retitle);
    connect(tab, &EditorTab::stateChanged, this, &PipelinesPage::stateChanged);
    connect(tab, &EditorTab::modelWanted, this, &PipelinesPage::modelWanted);
    tab->canvas().setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&tab->canvas(), &QWidget::customContextMenuRequested, this,
            [this, tab](QPoint at) { emit contextMenuWanted(tab->canvas().mapToGlobal(at)); });
    emit attentionWanted();
    tab->setFocus();
    return tab;
}

void PipelinesPage::closeTab(int index)
{
    auto* tab = qobject_cast<EditorTab*>(m_tabs->widget(index));
    if (!tab)
        return;
    tab->inspector().commitPending();
    if (tab->document().isModified()) {
        QMessageBox question(QMessageBox::NoIcon, tr("Close the pipeline"),
                             tr("Save the changes to %1?").arg(qs(tab->document().pipeline().name)),
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
        question.setTextFormat(Qt::PlainText);
        const int answer = question.exec();
        if (answer != QMessageBox::Discard && (answer != QMessageBox::Save || !tab->save()))
            return;
    }
    tab->draft().discard();
    m_tabs->removeTab(index);
    delete tab;
    rememberTabs();
}

void PipelinesPage::keepDrafts()
{
    for (auto* tab : m_tabs->findChildren<EditorTab*>()) {
        tab->inspector().commitPending();
        tab->draft().flush();
    }
}

void PipelinesPage::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

// A pipeline file opens. Any other file becomes a step: of the current pipeline, or of a new one.
void PipelinesPage::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    for (const QUrl& url : event->mimeData()->urls()) {
        const QString file = url.toLocalFile();
        if (file.endsWith(".yaml") || file.endsWith(".yml")) {
            openFile(file);
        } else if (!file.isEmpty()) {
            if (!current())
                openTemplate("empty");
            current()->canvas().addFile(file);
        }
    }
}

} // namespace trainyard
