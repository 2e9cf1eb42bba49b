#include "features/triggers/trigger_box.h"

#include <set>

using namespace trainyard;

namespace {

constexpr auto kRead = "version: 1\nsteps:\n  load: {uses: table.read, with: {path: months}}\n";

std::set<int> customersIn(const Sandbox& box, const Json& run, const char* side)
{
    return box.table(run["steps"]["split"]["outputs"][side]["path"])["customer"];
}

} // namespace

class MonthlyChurnTest : public QObject {
    Q_OBJECT

private slots:
    void theAliasMovesOnlyForABetterModel()
    {
        const TriggerBox box;
        box.copySample("monthly-churn");
        fs::create_directory(box.path("months"));
        box.add("monthly-churn", "pipeline.yaml", {"--folder", "months", "--pattern", "*.csv"});

        std::vector<Json> runs;
        Json champions = Json::array();
        for (std::size_t month = 1; month <= 3; ++month) {
            CHECK_EQUAL(box.execute(sourceFolder() / "resources/samples/monthly-churn/deliver.sh",
                                    {toText(month), "months"})
                            .err,
                        "");
            CHECK_EQUAL(box.outcomes("monthly-churn", month).size(), month);
            runs.push_back(box.json({"runs", "show", "latest"}));
            champions.push_back(box.json({"models", "show", "churn@champion"})["run"]);
        }
        CHECK_EQUAL(box.outcomes("monthly-churn", 3), Strings{"succeeded", "succeeded", "rejected"});
        CHECK_EQUAL(champions, Json::array({runs[0]["id"], runs[1]["id"], runs[1]["id"]}));
        CHECK_CONTAINS(box.history("monthly-churn")[2]["reason"], "churn@");
        CHECK_EQUAL(runs[2]["steps"]["load"]["metrics"]["rows"], 5000);
        for (const auto* side : {"train", "validation", "test"}) {
            const auto earlier = customersIn(box, runs[1], side);
            const auto later = customersIn(box, runs[2], side);
            QVERIFY(later.size() > earlier.size() && std::ranges::includes(later, earlier));
        }
    }

    void aFolderReadsAsOneTableHoweverEachFileWasSaved()
    {
        const Sandbox box;
        box.write("months/2026/01.csv", "id,price,note,day\n1,2,,2026-01-31\n");
        box.write("months/2026/02.csv", "\xEF\xBB\xBFPrice;id;day;note\r\n2,5;2;28.02.2026;late\r\n");
        box.write("months/2026/03.jsonl", R"({"id": 3, "price": null, "note": "x", "day": "2026-03-31"})");
        for (const auto* litter :
             {"months/.DS_Store", "months/2026/04.csv.part", "months/.cache/a.csv", "months/_SUCCESS"})
            box.write(litter, "half a");
        const Json run = box.runText(kRead);
        CHECK_EQUAL(run["reason"], "");
        CHECK_EQUAL(box.table(run["steps"]["load"]["outputs"]["table"]["path"]),
                    Json::parse(R"({"id": [1, 2, 3], "price": [2, 2.5, null], "note": [null, "late", "x"],
                                    "day": ["2026-01-31", "2026-02-28", "2026-03-31"]})"));
    }

    void filesThatDisagreeAreNamed()
    {
        const Sandbox box;
        const auto reason = [&] {
            return plainText(
                box.runText(replaced(kRead, "months", "months, bad_files: fail"))["steps"]["load"]["reason"]);
        };
        fs::create_directory(box.path("months"));
        CHECK_CONTAINS(reason(), "no file to read");
        box.write("months/a.csv", "id,code\n1,7\n");
        box.write("months/b.csv", "id,kode\n2,8\n");
        CHECK_CONTAINS(reason(), "It has no column 'code', which a.csv has");
        box.write("months/b.csv", "id,code\n2,\"open\n");
        CHECK_CONTAINS(reason(), "b.csv: ");
        box.write("months/b.csv", "id,code\n2,x8\n3,9\n");
        CHECK_CONTAINS(reason(), "b.csv: Row 2, column 'code': 'x8' is not a number");
        const Json run = box.runText(replaced(kRead, "months", "months, types: {code: text}"));
        CHECK_EQUAL(box.table(run["steps"]["load"]["outputs"]["table"]["path"])["code"],
                    Strings{"7", "x8", "9"});
    }
};

QTEST_GUILESS_MAIN(MonthlyChurnTest)
#include "test_monthly_churn.moc"
