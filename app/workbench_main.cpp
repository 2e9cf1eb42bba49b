#include "shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("trainyard");
    QApplication::setApplicationName("workbench");

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOption({"workspace", QApplication::translate("main", "The workspace."), "DIR"});
    parser.addPositionalArgument("FILE", QApplication::translate("main", "Pipelines to open."), "[FILE...]");
    parser.process(application);
    try {
        trainyard::MainWindow window(trainyard::Workspace::locate(parser.value("workspace").toStdString()));
        for (const QString& file : parser.positionalArguments())
            window.openFile(file);
        window.show();
        return QApplication::exec();
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
}
