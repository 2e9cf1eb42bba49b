#include "boards/board_export.h"
#include "comparison/report.h"
#include "contract/conventions.h"
#include "shell/language.h"
#include "shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QThreadPool>

#include <algorithm>

#include <unistd.h>

namespace {

constexpr int kReopen = -1;

int showWindow(const trainyard::Workspace& workspace, const QStringList& files)
{
    trainyard::MainWindow window(workspace);
    for (const QString& file : files) {
        if (file.startsWith(trainyard::kLinkScheme))
            window.openLink(file);
        else
            window.openFile(file);
    }
    QObject::connect(
        &window, &trainyard::MainWindow::reopeningWanted, &window,
        [&window] {
            window.close();
            QApplication::exit(kReopen);
        },
        Qt::QueuedConnection);
    window.show();
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("trainyard");
    QApplication::setApplicationName("workbench");
    QApplication::setDesktopFileName("io.trainyard.Trainyard");
    trainyard::Language::install();
    // Each request holds a thread while it waits for the engine, and some wait for minutes.
    QThreadPool::globalInstance()->setMaxThreadCount(std::max(16, QThread::idealThreadCount()));

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOption({"workspace", QApplication::translate("main", "The workspace."), "DIR"});
    QCommandLineOption report("report", {}, "ORDER");
    report.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOption(report);
    QCommandLineOption board("board", {}, "ORDER");
    board.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOption(board);
    parser.addPositionalArgument("FILE", QApplication::translate("main", "Pipelines to open."), "[FILE...]");
    parser.process(application);
    try {
        const auto workspace = trainyard::Workspace::locate(parser.value("workspace").toStdString());
        if (parser.isSet(report)) {
            const auto order = trainyard::parseJson(parser.value(report).toStdString(), "--report");
            trainyard::drawReport(workspace, trainyard::api::decode<trainyard::ReportOrder>(order));
            return 0;
        }
        if (parser.isSet(board)) {
            const auto order = trainyard::parseJson(parser.value(board).toStdString(), "--board");
            trainyard::drawBoard(workspace, trainyard::api::decode<trainyard::BoardOrder>(order));
            return 0;
        }
        if (const int status = showWindow(workspace, parser.positionalArguments()); status != kReopen)
            return status;
        const std::string program = QApplication::applicationFilePath().toStdString();
        ::execl(program.c_str(), program.c_str(), "--workspace", workspace.root().c_str(), nullptr);
        throw trainyard::systemError("start", program);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
