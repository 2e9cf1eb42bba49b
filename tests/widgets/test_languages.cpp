#include "shell/language.h"
#include "support/window_audit.h"
#include "support/workbench.h"

#include <QApplication>
#include <QSettings>
#include <QTabWidget>
#include <QXmlStreamReader>

using namespace trainyard;

namespace {

QString inLanguage(const char* owner, const char* english)
{
    return QCoreApplication::translate(phrase("trainyard::%1", owner).c_str(), english);
}

// With TRAINYARD_TEST_PICTURES, it also saves what it sees in that folder.
struct Tour : Workbench {
    QStringList faults;

    void fillTheWorkspace() const
    {
        box.copySample("churn");
        box.replaceIn("pipeline.yaml", "epochs: 30", "epochs: 1");
        box.run({"-p", "min_auc=0"});
        box.replaceIn("pipeline.yaml", "compute: {workers: 2}",
                      "tune: {trials: 2, space: {dropout: [0.1, 0.2]}}");
        box.run({"-p", "min_auc=0"});
        box.json({"endpoints", "deploy", "churn", "churn@champion"});
        box.json({"triggers", "add", "nightly", "pipeline.yaml", "--cron", "30 2 * * *", "--zone", "UTC",
                  "--paused"});
    }

    void visitEveryPage()
    {
        for (const auto* name : {"Pipelines", "Runs", "Models", "Endpoints", "Compute", "Triggers"}) {
            click(inLanguage("MainWindow", name));
            look();
            visitTabsIn(window());
        }
    }

    void openEveryForm()
    {
        click(inLanguage("TriggersPage", "New trigger"));
        look();
        tryEveryChoiceOf(inLanguage("TriggerForm", "Starts"));
        click(inLanguage("MainWindow", "Compute"));
        click(inLanguage("TargetsPanel", "Add a target"));
        tryEveryChoiceOf(inLanguage("TargetForm", "Kind of target"));
        click(inLanguage("MainWindow", "Endpoints"));
        click(inLanguage("EndpointsPage", "New endpoint"));
        lookAtDialog();

        click(inLanguage("MainWindow", "Settings"));
        lookAtDialog();

        click(inLanguage("MainWindow", "Models"));
        click(inLanguage("ModelsPage", "Inspect"));
        get<QWidget>(inLanguage("Cards", "Worst slices"));
        look();
        visitTabsIn(window());
        click(inLanguage("ComparisonView", "Back to the models"));
        get<QTreeView>(inLanguage("VersionList", "Model versions")).selectAll();
        click(inLanguage("ModelsPage", "Compare"));
        get<QWidget>(inLanguage("ComparisonView", "Promote the candidate"));
        visitTabsIn(window());
        click(inLanguage("ComparisonView", "Promote the candidate"));
        lookAtDialog();

        click(inLanguage("MainWindow", "Pipelines"));
        click(titleOf("train"));
        look();
        for (const auto& type : stepTypes()) {
            canvas().addStep(type.name);
            look();
        }
    }

private:
    void look()
    {
        // An answer often leads to a further request.
        for (int quiet = 0; quiet < 5; ++quiet)
            QVERIFY(eventually([&] {
                QApplication::processEvents();
                return QThreadPool::globalInstance()->activeThreadCount() == 0;
            }));
        QWidget& front = QApplication::activeModalWidget() ? *QApplication::activeModalWidget() : window();
        faults << faultsOf(front);
        if (const QString folder = qEnvironmentVariable("TRAINYARD_TEST_PICTURES"); !folder.isEmpty())
            front.grab().save(QString("%1/%2.png").arg(folder).arg(++m_pictures, 3, 10, QChar('0')));
    }

    void lookAtDialog()
    {
        QVERIFY(eventually([] { return QApplication::activeModalWidget(); }));
        look();
        QApplication::activeModalWidget()->close();
    }

    void tryEveryChoiceOf(const QString& name)
    {
        auto& choices = get<QComboBox>(name);
        for (int choice = 0; choice < choices.count(); ++choice) {
            choices.setCurrentIndex(choice);
            look();
        }
    }

    void visitTabsIn(const QWidget& part)
    {
        QList<QPointer<QTabWidget>> shown;
        for (auto* tabs : part.findChildren<QTabWidget*>()) {
            if (tabs->isVisible())
                shown << tabs;
        }
        for (const auto& tabs : std::as_const(shown)) {
            const int first = tabs ? tabs->currentIndex() : 0;
            for (int tab = 0; tabs && tab < tabs->count(); ++tab) {
                if (tab != first && tabs->isTabVisible(tab) && tabs->isTabEnabled(tab)) {
                    tabs->setCurrentIndex(tab);
                    look();
                }
            }
            if (tabs)
                tabs->setCurrentIndex(first);
        }
    }

    int m_pictures = 0;
};

} // namespace

class LanguagesTest : public QObject {
    Q_OBJECT

private slots:
    void translationsKeepTheirPlaceholders()
    {
        static const QRegularExpression kKept("%L?\\d|`[^`]*`");
        const auto keptIn = [](const QString& text) {
            std::set<std::string> parts;
            for (const auto& match : kKept.globalMatch(text))
                parts.insert(match.captured().toStdString());
            return Json(parts);
        };
        for (const auto* code : {"de", "zh_CN"}) {
            QXmlStreamReader catalogue(
                qs(readFile(sourceFolder() / phrase("translations/trainyard_%1.ts", code))));
            QString source;
            int count = 0;
            while (catalogue.readNext() != QXmlStreamReader::Invalid) {
                if (catalogue.isStartElement() && catalogue.name() == u"source") {
                    source = catalogue.readElementText();
                } else if (catalogue.isStartElement() && catalogue.name() == u"translation") {
                    CHECK_EQUAL(keptIn(catalogue.readElementText()), keptIn(source));
                    ++count;
                }
            }
            QVERIFY(count > 1000);
        }
    }

    void everyPageFitsAndNamesItsControls()
    {
        // The step catalogue is translated once, so each language gets a process.
        const QString code = qEnvironmentVariable("TRAINYARD_TEST_LANGUAGE", "en");
        const Sandbox home;
        QApplication::setOrganizationName("trainyard");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home.path("settings").c_str());
        QSettings().setValue(Language::kSetting, code);
        Language::install();
        Tour tour;
        QCOMPARE(inLanguage("MainWindow", "Models") == "Models", code == "en");

        tour.visitEveryPage();
        tour.fillTheWorkspace();
        tour.restart();
        tour.open();
        tour.visitEveryPage();
        tour.openEveryForm();
        tour.faults.removeDuplicates();
        for (const auto& fault : std::as_const(tour.faults))
            qWarning().noquote() << fault;
        QCOMPARE(tour.faults.size(), 0);
    }
};

QTEST_MAIN(LanguagesTest)
#include "test_languages.moc"
