#include "workers/kfp/kubeflow.h"

using namespace trainyard;

class KfpOlderTest : public QObject {
    Q_OBJECT

private slots:
    void givesWhatTheLatestSdkGives_data()
    {
        QTest::addColumn<QString>("list");
        QTest::newRow("2.0") << "kfp-2.0";
        QTest::newRow("2.7") << "kfp-2.7";
    }

    void givesWhatTheLatestSdkGives()
    {
        QFETCH(QString, list);
        const Kubeflow older(list.toStdString());
        const Kubeflow latest;
        older.write("data.txt", "one");
        latest.write("data.txt", "one");
        const std::vector<Strings> results = {
            {"typed", "report", "Output"},   {"artifacts", "report", "Output"},
            {"imports", "report", "Output"}, {"nested", "report", "Output"},
            {"loops", "report-2", "Output"}, {"nested_loops", "report", "Output"},
            {"handled", "tell", "told"},     {"containers", "shell", "line"}};
        for (const auto& result : results) {
            const Json expected = valueOf(latest.runPipeline(result[0]), result[1], result[2]);
            QVERIFY(!expected.is_object());
            CHECK_EQUAL(valueOf(older.runPipeline(result[0]), result[1], result[2]), expected);
        }
        CHECK_EQUAL(valueOf(older.runPipeline("policies", {{"marker", older.path("marker")}}), "flaky"), 3);
        CHECK_CONTAINS(plainText(valueOf(older.runPipeline("requirements"), "installed")),
                       "in " + older.environment.at("XDG_CACHE_HOME"));
    }
};

QTEST_GUILESS_MAIN(KfpOlderTest)
#include "test_kfp_older.moc"
