#include "protocol/bucket.h"
#include "support/sandbox.h"

using namespace trainyard;

namespace {

void put(const Sandbox& box, const std::string& name, std::string_view content)
{
    Bucket("s3://data/" + name, {}).upload(box.write("upload", content));
}

fs::path fetched(const Sandbox& box, const std::string& name)
{
    fs::path copy = box.path(randomHex(8));
    Bucket("s3://data/" + name, {}).download(copy);
    return copy;
}

} // namespace

class BucketsTest : public QObject {
    Q_OBJECT

private slots:
    void aChangedObjectIsAMissAndAnExportArrives()
    {
        const Sandbox box;
        put(box, "in/my rows.csv", "x\n1\n");
        box.write("pipeline.yaml", R"(
steps:
  read: {uses: table.read, with: {path: "s3://data/in/my rows.csv"}}
  all: {uses: file, with: {path: "s3://data/in/"}}
  one: {uses: bucket.export, inputs: {artifact: read.table}, with: {to: "s3://data/out/rows.parquet"}}
  many: {uses: bucket.export, inputs: {artifact: all.file}, with: {to: "s3://data/out/all"}}
)");
        CHECK_EQUAL(box.table(box.run()["steps"]["read"]["outputs"]["table"]["path"]), {{"x", {1}}});
        CHECK_EQUAL(fieldOfSteps(box.run()),
                    {{"read", "cached"}, {"all", "cached"}, {"one", "succeeded"}, {"many", "succeeded"}});
        // Of the same size, and perhaps within the same second.
        put(box, "in/my rows.csv", "x\n2\n");
        CHECK_EQUAL(fieldOfSteps(box.run()).at("read"), "succeeded");
        CHECK_EQUAL(box.table(fetched(box, "out/rows.parquet").native()), {{"x", {2}}});
        CHECK_EQUAL(readFile(fetched(box, "out/all/my rows.csv")), "x\n2\n");
    }

    void namesWhatIsWrongAndTakesKeysFromSecrets()
    {
        Sandbox box;
        const std::string key = std::exchange(box.environment["AWS_SECRET_ACCESS_KEY"], "wrong");
        box.write("pipeline.yaml", "steps: {one: {uses: file, with: {path: 's3://data/ready'}}}");
        CHECK_CONTAINS(box.trainyard({"run", "pipeline.yaml"}).err, "403");
        box.execute("sh", {"-c", R"(echo "$1" | "$0" secrets set AWS_SECRET_ACCESS_KEY)",
                           siblingProgram("trainyard"), key});
        CHECK_EQUAL(box.run().at("state"), "succeeded");
        box.replaceIn("pipeline.yaml", "ready", "absent");
        CHECK_CONTAINS(box.trainyard({"run", "pipeline.yaml"}).err, "There is nothing at s3://data/absent");
    }

    void aMisspeltBucketAndAUsedPrefixAreNamed()
    {
        CHECK_EQUAL(Bucket("s3://data/nothing/here", {}).list().size(), 0);
        CHECK_CONTAINS(errorOf([] { Bucket("s3://daat/months", {}).list(); }),
                       "There is no bucket s3://daat.");
        const Sandbox box;
        put(box, "shards/2.bin", "earlier");
        box.write("shards/1.bin", "new");
        const std::string pipeline =
            "steps: {all: {uses: file, with: {path: shards}}, out: {uses: bucket.export, inputs: {artifact: "
            "all.file}, with: {to: 's3://data/shards'%1}}}";
        CHECK_CONTAINS(box.runText(phrase(pipeline, ""))["reason"], "such as 2.bin");
        CHECK_EQUAL(box.runText(phrase(pipeline, ", replace: true"))["state"], "succeeded");
        CHECK_EQUAL(Bucket("s3://data/shards", {}).list().size(), 1);
    }

    void aPassingTroubleIsTriedAgainAndAKeyIsNeverShown()
    {
        const Sandbox box;
        const std::string key = R"({"private_key": "do-not-show"})";
        // An injected fault: it fails as Google's store does, and repeats its key.
        fs::permissions(box.write("bin/rclone", R"sh(#!/bin/sh
cd "${0%/*}"; echo >> calls
[ "$(wc -l < calls)" != 2 ] || { echo '[]'; exit; }
[ -z "$GOOGLE_APPLICATION_CREDENTIALS" ] || exit 0
echo "Failed to lsjson: googleapi: Error $(cat status): $RCLONE_GCS_SERVICE_ACCOUNT_CREDENTIALS"; exit 1)sh"),
                        fs::perms::owner_all);
        const Bucket bucket("gs://data/x", {{"PATH", phrase("%1:/bin", box.path("bin"))},
                                            {"GOOGLE_APPLICATION_CREDENTIALS", key}});
        box.write("bin/status", "503");
        CHECK_EQUAL(errorOf([&] { bucket.list(); }), "");
        box.write("bin/status", "403");
        CHECK_EQUAL(errorOf([&] { bucket.list(); }),
                    "Cannot use gs://data/x: Failed to lsjson: googleapi: Error 403: ***");
        CHECK_EQUAL(readFile(box.path("bin/calls")), "\n\n\n");
    }

    void eachNewObjectStartsOneRun()
    {
        const Sandbox box;
        put(box, "months/old.csv", "x\n0\n");
        box.write("pipeline.yaml", "params: {url: 's3://data/months/old.csv'}\nsteps: {read: {uses: "
                                   "table.read, with: {path: '${{ params.url }}'}}}");
        const Finished added =
            box.trainyard({"triggers", "add", "months", "pipeline.yaml", "--bucket", "s3://data/months",
                           "--objects", "*.csv", "--every", "1", "--pass", "url"});
        QVERIFY2(added.exitCode == 0, added.err.c_str());
        const auto succeeded = [&] {
            Strings urls;
            for (const auto& run : box.json({"runs", "list"}))
                urls.push_back(run.at("state") == "succeeded" ? plainText(run.at("params").at("url")) : "");
            return urls;
        };
        put(box, "months/notes.txt", "no");
        put(box, "months/1.csv", "x\n1\n");
        QVERIFY(eventually([&] { return succeeded() == Strings{"s3://data/months/1.csv"}; }));
        box.killEngine();
        put(box, "months/2.csv", "x\n2\n");
        QVERIFY(eventually(
            [&] { return succeeded() == Strings{"s3://data/months/2.csv", "s3://data/months/1.csv"}; }));
    }
};

QTEST_GUILESS_MAIN(BucketsTest)
#include "test_buckets.moc"
