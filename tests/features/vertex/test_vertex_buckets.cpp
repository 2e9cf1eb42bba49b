#include "support/sandbox.h"

using namespace trainyard;

// The launcher and the commands around it, without Google's packages.
class VertexBucketsTest : public QObject {
    Q_OBJECT

private slots:
    void copiesInAndOut()
    {
        const Sandbox box;
        box.write("data/a b.csv", "1");
        box.write("data/deep/ü.csv", "22");
        box.write("database", "");
        CHECK_EQUAL(box.json({"buckets", "cp", "data", "gs://mine/data"}).size(), 2);
        CHECK_EQUAL(box.json({"buckets", "cp", "database", "gs://mine"}).at(0).at("name"), "database");
        CHECK_EQUAL(box.json({"buckets", "list", "gs://mine/data/d"}).at(0).at("size"), 2);
        CHECK_EQUAL(box.json({"buckets", "cp", "gs://mine/data", "back"}).size(), 2);
        CHECK_EQUAL(readFile(box.path("back/deep/ü.csv")), "22");
        CHECK_CONTAINS(box.trainyard({"buckets", "cp", "gs://mine/dat", "back"}).err,
                       "nothing at gs://mine/dat");
        CHECK_CONTAINS(box.trainyard({"buckets", "cp", "database", "gs://mine/../token"}).err,
                       "no part that is . or ..");
        CHECK_CONTAINS(box.trainyard({"buckets", "cp", "database", "gs://../token"}).err, "A bucket's name");
        CHECK_CONTAINS(box.trainyard({"buckets", "map", "mine", "s3://real"}).err, "has objects");

        CHECK_EQUAL(box.trainyard({"backup", box.path("backup")}).exitCode, 0);
        CHECK_EQUAL(readFile(box.path("backup/gcs/mine/data/a b.csv")), "1");
        CHECK_CONTAINS(box.trainyard({"buckets", "rm", "gs://mine/data"}).err, "--recursive");
        box.trainyard({"buckets", "rm", "-r", "gs://mine/data"});
        CHECK_EQUAL(box.json({"buckets", "list", "gs://mine"}).size(), 1);
    }

    void theLauncherHidesTheUsersAccountAndEndsItsToken()
    {
        Sandbox box;
        box.environment["GOOGLE_APPLICATION_CREDENTIALS"] = box.environment["CLOUDSDK_AUTH_ACCESS_TOKEN"] =
            "real";
        const Finished script = box.trainyard({"vertex", "--", "sh", "-c", "env; gsutil ls; exit 7"});
        CHECK_EQUAL(script.exitCode, 7);
        QVERIFY(script.out.find("=real") == std::string::npos);
        QVERIFY(script.out.find(std::string(trimmed(readFile(box.workspace / "token")))) ==
                std::string::npos);
        CHECK_CONTAINS(script.err, "gsutil is not supported");
        CHECK_CONTAINS(box.trainyard({"vertex", "--", "python3", "-uI", "job.py"}).err,
                       "cannot be pointed at Trainyard");

        box.write("status.py", R"(
import os, sys, urllib.request, urllib.error
def status(path):
    request = urllib.request.Request(url + path, headers={"Authorization": "Bearer " + token})
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).status
    except urllib.error.HTTPError as error:
        return error.code
url, token = sys.argv[1:] or (os.environ["TRAINYARD_VERTEX_URL"][:-6], os.environ["TRAINYARD_VERTEX_TOKEN"])
print(url, token, status("/cloud/storage/v1/b"), status("/api/v1/runs"))
)");
        const Strings during =
            split(trimmed(box.trainyard({"vertex", "--", box.testPython(), "status.py"}).out), ' ');
        CHECK_EQUAL(Strings(during.begin() + 2, during.end()), Strings{"200", "401"});
        CHECK_CONTAINS(box.execute(box.testPython(), {"status.py", during[0], during[1]}).out, " 401 401");
    }

    void theTableOfMachinesCanBeEdited()
    {
        const Sandbox box;
        const Json table =
            box.json({"machines", "set", "a2-highgpu-Ng", "--memory", "2GB", "--target", "box"});
        CHECK_EQUAL(table.at(0),
                    {{"name", "a2-highgpu-Ng"}, {"memory", 2e9}, {"target", "box"}, {"own", true}});
        CHECK_CONTAINS(box.trainyard({"machines", "list"}).out, "N × 2");
        CHECK_EQUAL(box.json({"machines", "reset", "a2-highgpu-Ng"}).size(), table.size() - 1);
        CHECK_EQUAL(box.trainyard({"machines", "set", "x", "--cpus", "0"}).exitCode, 2);
    }
};

QTEST_GUILESS_MAIN(VertexBucketsTest)
#include "test_vertex_buckets.moc"
