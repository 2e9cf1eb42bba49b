#include "support/sandbox.h"

using namespace trainyard;

class UnattendedTest : public QObject {
    Q_OBJECT

private slots:
    void aFortnightOfBadDeliveriesBringsOnlyBetterModels()
    {
        const Sandbox box;
        const Finished simulated = box.execute(
            box.testPython(), {sourceFolder() / "tests/end_to_end/simulation.py", "--days", "14", "--build",
                               fs::canonical(siblingProgram("trainyard")).parent_path().parent_path()});
        QVERIFY2(simulated.exitCode == 0, (simulated.out + simulated.err).c_str());
    }
};

QTEST_GUILESS_MAIN(UnattendedTest)
#include "test_unattended.moc"
