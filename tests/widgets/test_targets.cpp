#include "compute/target_form.h"
#include "support/workbench.h"

#include <QLineEdit>
#include <QProcess>

using namespace trainyard;

class TargetsTest : public QObject {
    Q_OBJECT

private slots:
    void aTargetIsAddedTestedDrainedAndRemoved()
    {
        const Workbench bench;
        bench.click("Compute");
        bench.click("Add a target");
        bench.get<QLineEdit>("Target name").setText("box");
        bench.click("Save and test");
        const auto says = [&](const QString& part) {
            return eventually([&] {
                return std::ranges::any_of(bench.window().findChildren<QLabel*>(), [&](const QLabel* label) {
                    return label->isVisible() && label->text().contains(part);
                });
            });
        };
        QVERIFY(says("needs `ssh`"));
        // Its "connection" is a program that fails, so nothing is dialled.
        bench.get<QLineEdit>("Hosts").setText("nowhere");
        bench.get<QLineEdit>("SSH configuration")
            .setText(bench.box.write("config", "ProxyCommand false\n").c_str());
        bench.click("Save and test");
        CHECK_CONTAINS(bench.get<QLabel>("What is wrong with the target").text().toStdString(),
                       "Cannot reach nowhere");
        const auto& list = bench.get<QTreeWidget>("Targets");
        CHECK_EQUAL(bench.listed(list), Strings{"box"});
        bench.click("Drain");
        QVERIFY(eventually([&] { return list.topLevelItem(0)->text(2) == "Drained"; }));
        CHECK_EQUAL(bench.box.json({"targets", "list"}).at(0).at("drained"), true);

        bench.click("Add a target");
        bench.get<QLineEdit>("Target name").setText("box");
        bench.click("Save and test");
        QVERIFY(says("There is already a target box."));
        bench.click("Cancel");

        bench.click("Remove");
        QVERIFY(says("Remove box?"));
        CHECK_EQUAL(bench.box.json({"targets", "list"}).size(), 1);
        bench.click("Remove the target");
        QVERIFY(eventually([&] { return !list.isVisible(); }));
    }

    void aListKeepsItsQuotesAndSpaces()
    {
        const Workbench bench;
        bench.click("Compute");
        const Strings options{R"(--comment="a b")", R"("x")", R"("y z")", "c\td"};
        api::Target target{.name = "cluster", .kind = "slurm"};
        target.settings["sbatch"] = options;
        bench.window().findChild<TargetForm*>()->edit(target);
        Strings readBack;
        for (const auto& word : QProcess::splitCommand(bench.get<QLineEdit>("More options").text()))
            readBack.push_back(word.toStdString());
        CHECK_EQUAL(readBack, options);
    }
};

QTEST_MAIN(TargetsTest)
#include "test_targets.moc"
