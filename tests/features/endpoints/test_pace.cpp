#include "features/endpoints/pace.h"
#include "support/checks.h"

#include <QTest>

using namespace trainyard;

class PaceTest : public QObject {
    Q_OBJECT

private slots:
    void slowWorkTakesOnlyAPartOfTheTime()
    {
        CHECK_EQUAL(monitoringPace(86'400).waitAfter(2), 940);
        CHECK_EQUAL(monitoringPace(86'400).waitAfter(2, 0), 8);
    }

    void aSlowCheckIsRepeatedWithinTheWindow()
    {
        CHECK_EQUAL(monitoringPace(24).waitAfter(2), 10);
        CHECK_EQUAL(monitoringPace(24).waitAfter(30), 1);
    }
};

QTEST_GUILESS_MAIN(PaceTest)
#include "test_pace.moc"
