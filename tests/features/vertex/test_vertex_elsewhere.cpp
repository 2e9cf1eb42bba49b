#include "support/sandbox.h"

using namespace trainyard;

// Beside `ssh` the job runs on another host, and beside `buckets` its bucket is a real one.
class VertexElsewhereTest : public QObject {
    Q_OBJECT

private slots:
    void aJobReadsAndWritesItsBucket()
    {
        const Sandbox box;
        const bool onTarget = environmentValue("CLUSTER_KIND") == "ssh";
        if (onTarget) {
            Strings add = split(environmentValue("CLUSTER_TARGET"), '\n');
            add.insert(add.begin(), {"targets", "add", "far"});
            CHECK_EQUAL(box.trainyard(add).exitCode, 0);
            CHECK_EQUAL(box.trainyard({"machines", "set", "n1-standard-N", "--target", "far"}).exitCode, 0);
        } else {
            CHECK_EQUAL(box.trainyard({"buckets", "map", "data", "s3://data/mapped"}).exitCode, 0);
        }
        box.write("bytes", "a\xff\x80z");
        CHECK_EQUAL(box.trainyard({"buckets", "cp", "bytes", "gs://data/in/"}).err, "");
        const Finished job = box.trainyard({"vertex", "--no-containers", "--", box.testPython(),
                                            sourceFolder() / "tests/features/vertex/elsewhere.py"});
        QVERIFY2(job.exitCode == 0, job.err.c_str());
        CHECK_EQUAL(box.trainyard({"buckets", "cp", "gs://data/out", "out"}).err, "");
        QCOMPARE(readFile(box.path("out/model/part")), "\xff\x80");
        if (onTarget) {
            const Json pipeline =
                Json::parse(readFile(plainText(box.json({"runs", "show", "latest"}).at("file"))));
            CHECK_EQUAL(pipeline.at("steps").at("job").at("compute").at("target"), "far");
        } else {
            const auto rclone = findProgram("rclone", environmentValue("PATH"));
            QCOMPARE(box.execute(rclone.value_or(""), {"cat", ":s3,env_auth:data/mapped/out/model/part"}).out,
                     "\xff\x80");
        }
    }
};

QTEST_GUILESS_MAIN(VertexElsewhereTest)
#include "test_vertex_elsewhere.moc"
