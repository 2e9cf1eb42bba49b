#include "support/sandbox.h"

#include <QRegularExpression>

using namespace trainyard;

class PortabilityTest : public QObject {
    Q_OBJECT

private slots:
    void theAgentNeedsGlibc228AtMost()
    {
        if (!TRAINYARD_PORTABLE_AGENT)
            QSKIP("This build's agent is for this machine only.");
        const Sandbox box;
        const QString symbols = box.execute("objdump", {"-p", siblingProgram("trainyard-agent")}).out.c_str();
        int newest = 0;
        for (const auto& match : QRegularExpression(R"(GLIBC_2\.(\d+))").globalMatch(symbols))
            newest = std::max(newest, match.captured(1).toInt());
        QVERIFY2(newest > 0 && newest <= 28, qPrintable(symbols));
        QVERIFY(!symbols.contains("libstdc++") && !symbols.contains("PATH"));
    }

    void setUpLooksAtTheCardAndTheDriver()
    {
        Sandbox box;
        box.environment.erase("TRAINYARD_TORCH");
        box.environment["PATH"] = phrase("%1:/usr/bin:/bin", box.path("bin"));
        for (const auto& [answer, flavour, sentence] : std::vector<std::array<std::string, 3>>{
                 {"echo '7.0, 580.65.06'", "cuda", ""},
                 {"echo '3.5, 535.1'; echo '12.0, 535.1'", "cuda", ""},
                 {"echo '3.7, 535.1'", "cpu", "this machine has 3.7 and 535.1"},
                 {"echo '8.0, 520.61.05'", "cpu", "needs compute capability 5 and driver 525"},
                 {"exit 9", "cpu", "does not answer"}}) {
            fs::permissions(box.write("bin/nvidia-smi", "#!/bin/sh\n" + answer), fs::perms::owner_all);
            const Finished chosen = box.execute(sourceFolder() / "packaging/setup.sh", {"flavour"});
            CHECK_EQUAL(chosen.out, flavour + "\n");
            CHECK_CONTAINS(chosen.err, sentence);
        }
    }
};

QTEST_GUILESS_MAIN(PortabilityTest)
#include "test_portability.moc"
