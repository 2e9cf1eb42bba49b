#include "base/content/digest.h"
#include "support/sandbox.h"

#include <fcntl.h>
#include <random>

using namespace trainyard;

namespace {

constexpr auto kReadDays = "steps: {load: {uses: table.read, with: {path: days}}}";

struct Inbox : Sandbox {
    Inbox() { fs::create_directory(path("days")); }

    void deliver(const std::string& name, const std::string& content) const
    {
        fs::rename(write("next", content), path("days/" + name));
    }
    Json events() const { return json({"triggers", "history", "daily"}); }
    [[nodiscard]] bool settles(std::size_t count) const
    {
        return eventually([&] {
            const Json all = events();
            return all.size() == count && std::ranges::none_of(all, [](const Json& event) {
                       return event.at("state") == "waiting" || event.at("run_state") == "running";
                   });
        });
    }
    Json rowsOf(const Json& run) const
    {
        return table(run.at("steps").at("load").at("outputs").at("table").at("path"));
    }
    std::string logOf(const Json& run, const std::string& step = "load") const
    {
        return trainyard({"runs", "logs", plainText(run), step}).out;
    }
};

} // namespace

class ArrivalsTest : public QObject {
    Q_OBJECT

private slots:
    void aFileThatIsStillBeingWrittenIsLeftOutUntilItIsWhole()
    {
        const Inbox box;
        box.write("pipeline.yaml", kReadDays);
        box.trainyard({"triggers", "add", "daily", "pipeline.yaml", "--folder", "days", "--settle", "1"});
        FileDescriptor slow = openFile(box.path("days/1.csv"), O_WRONLY | O_CREAT);
        writeAll(slow, "price\n5070\n5", {});
        box.deliver("2.csv", "price\n5099\n");
        QVERIFY(box.settles(1));
        CHECK_EQUAL(box.rowsOf(box.json({"runs", "show", "latest"}))["price"], Json::array({5099}));
        CHECK_CONTAINS(box.trainyard({"run", "pipeline.yaml"}).err, "1.csv is still being written");
        writeAll(slow, "071\n", {});
        slow = {};
        QVERIFY(box.settles(2));
        CHECK_EQUAL(box.rowsOf(box.json({"runs", "show", "latest"}))["price"], {5070, 5071, 5099});
    }

    void eachDeliveryUnderOneNameGetsItsOwnBytes_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("pass");
        QTest::newRow("by path") << "${{ params.data }}" << "data=path";
        QTest::newRow("by name") << "days/${{ params.data }}" << "data=name";
        QTest::newRow("in its folder") << "days" << "data=name";
    }

    void eachDeliveryUnderOneNameGetsItsOwnBytes()
    {
        QFETCH(const QString, path);
        QFETCH(const QString, pass);
        const Inbox box;
        box.write("pipeline.yaml", phrase(R"(
params: {data: ""}
steps:
  load: {uses: table.read, with: {path: "%1"}}
  hold: {uses: command, env: {GO: %2}, run: [sh, -c, 'until [ -e "$GO" ]; do sleep 0.05; done']}
)",
                                          path.toStdString(), jsonText(box.path("go"))));
        box.trainyard(
            {"triggers", "add", "daily", "pipeline.yaml", "--folder", "days", "--pass", pass.toStdString()});
        for (const int batch : {1, 2, 3}) {
            const std::string content = phrase("batch\n%1\n", batch);
            box.deliver("export.csv", content);
            const std::string digest = digestOf(content);
            QVERIFY(eventually(
                [&] { return fs::exists(box.workspace / "artifacts" / digest.substr(0, 2) / digest); }));
        }
        box.write("go", "");
        QVERIFY(box.settles(3));
        Json batches;
        for (const auto& event : box.events())
            batches.push_back(box.rowsOf(box.json({"runs", "show", event.at("run")}))["batch"].at(0));
        CHECK_EQUAL(batches, {3, 2, 1});
    }

    void aBurstGivesOneRunWhereTheRunsWouldBeTheSame()
    {
        const Inbox box;
        box.write("pipeline.yaml", kReadDays);
        box.trainyard(
            {"triggers", "add", "daily", "pipeline.yaml", "--folder", "days", "--paused", "--settle", "0"});
        for (int day = 0; day < 8; ++day)
            box.deliver(phrase("%1.csv", day), phrase("day\n%1\n", day));
        box.deliver("7.csv.bak", "day\n7\n");
        box.trainyard({"triggers", "resume", "daily"});
        QVERIFY(box.settles(8));
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);
        CHECK_EQUAL(box.rowsOf(box.json({"runs", "show", "latest"}))["day"].size(), 8);
        CHECK_CONTAINS(plainText(box.events().at(0)["reason"]), "another would be the same");
    }

    void emptyFilesAndCopiesAddNoRowsAndBadOnesAreSetAsideOnce()
    {
        const Inbox box;
        for (const auto& [name, content] :
             std::map<std::string, std::string>{{"1.csv", "a,b\n1,x\n2,x\n"},
                                                {"1 (1).csv", "a,b\n1,x\n2,x\n"},
                                                {"1.csv.bak", "a,b\n0,old\n"},
                                                {"2.csv", ""},
                                                {"3.csv", "a,b\n"},
                                                {"4.csv", "a,b\n3,x\n4,x,too,many\n"},
                                                {"5.csv", "b,a\nx,5\nx,6\nx,7\n"},
                                                {"6.csv", "a,b\noops,x\n"},
                                                {"7.csv", "a,renamed\n0,x\n"},
                                                {"8.csv", "a,b\n8,x\n"},
                                                {"9.parquet", "PAR1 and no more"},
                                                {"10.csv", "a,b,c\n9,x,new\n"}})
            box.deliver(name, content);
        const Json run = box.runText(kReadDays);
        const Json rows = box.rowsOf(run);
        CHECK_EQUAL(rows["a"], {1, 2, 9, 5, 6, 7, 8});
        CHECK_EQUAL(rows["c"], {nullptr, nullptr, "new", nullptr, nullptr, nullptr, nullptr});
        CHECK_CONTAINS(box.logOf(run["id"]), "Set aside 7.csv: It has no column 'b'");

        box.deliver("11.csv", "a,b,c\n10,x,new\n");
        CHECK_CONTAINS(box.logOf(box.run()["id"]), "Read 1 of the 6 files");
        CHECK_EQUAL(box.runText(replaced(kReadDays, "days}", "days, bad_files: fail}"))["state"], "failed");
        QVERIFY(eventually([&] { return box.json({"notify", "history"}).size() >= 5; }));
        CHECK_EQUAL(
            Json({box.json({"notify", "history"}).size(), box.json({"notify", "history"})[0]["kind"]}),
            {5, "failed"});
    }

    void aFolderOfMostlyBadFilesFails()
    {
        const Inbox box;
        for (const auto* day : {"1", "2", "3"})
            box.deliver(phrase("%1.csv", day), phrase("when\n0%1/04/2024\n", day));
        CHECK_CONTAINS(plainText(box.runText(kReadDays)["reason"]), "Set `date_format`");
    }

    void readingOnlyTheNewFilesGivesWhatReadingAllDoes()
    {
        const Inbox box;
        box.write("pipeline.yaml", kReadDays);
        std::mt19937 random(5);
        int shortcuts = 0;
        for (int round = 0; round < 25; ++round) {
            const bool wide = round > 14;
            const Strings amounts{"12", "7", "", round > 7 ? "2.5" : "3", round == 20 ? "oops" : "40"};
            std::string text = phrase("amount,code,when%1\n", wide ? ",extra" : "");
            for (auto rows = random() % 6; rows > 0; --rows)
                text += phrase("%1,%2,2024-05-1%3%4\n", amounts[random() % amounts.size()],
                               round == 11 ? "007" : "8", rows, wide ? ",x" : "");
            // Some sort between the others, and one replaces another.
            box.deliver(phrase("%1.csv", round == 18 ? 17 : round), text);
            const Json quick = box.run();
            const Json whole = box.run({"--no-cache"});
            CHECK_EQUAL(box.rowsOf(quick), box.rowsOf(whole));
            CHECK_EQUAL(quick["steps"]["load"]["outputs"]["table"]["digest"],
                        whole["steps"]["load"]["outputs"]["table"]["digest"]);
            shortcuts += box.logOf(quick["id"]).find("Read 1 of") == std::string::npos ? 0 : 1;
        }
        QVERIFY2(shortcuts >= 15, toText(shortcuts).c_str());
    }
};

QTEST_GUILESS_MAIN(ArrivalsTest)
#include "test_arrivals.moc"
