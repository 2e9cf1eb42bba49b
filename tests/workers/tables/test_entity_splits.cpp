#include "support/sandbox.h"

#include <set>

using namespace trainyard;

class EntitySplitsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    // 400 patients, each seen on ten days in a row, and one more patient each quarter of a day.
    void writeVisits(const std::string& entity) const
    {
        std::string text = entity + ",day,date,sick\n";
        for (int patient = 0; patient < 400; ++patient) {
            for (int day = patient / 4; day < patient / 4 + 10; ++day)
                text += phrase("p%1,%2,%3,%4\n", patient, day,
                               QDate(2024, 1, 1).addDays(day).toString(Qt::ISODate).toStdString(),
                               patient % 5 == 0 ? "yes" : "no");
        }
        m_box.write("visits.csv", text);
    }

    Json split(const std::string& with) const
    {
        return m_box.runText(
            phrase("steps: {load: {uses: table.read, with: {path: visits.csv}}, split: {uses: table.split, "
                   "inputs: {table: load.table}, with: {%1}}}",
                   with));
    }

    std::array<Json, 3> partsOf(const Json& run) const
    {
        const Json& outputs = run.at("steps").at("split").at("outputs");
        return {m_box.table(outputs["train"]["path"]), m_box.table(outputs["validation"]["path"]),
                m_box.table(outputs["test"]["path"])};
    }

    static std::size_t inSeveralParts(const std::array<Json, 3>& parts, const std::string& column)
    {
        std::map<Json, std::set<const Json*>> homes;
        for (const auto& part : parts) {
            for (const auto& entity : part.at(column))
                homes[entity].insert(&part);
        }
        return std::ranges::count_if(homes, [](const auto& home) { return home.second.size() > 1; });
    }

private slots:
    void timeAndEntityHoldTogetherWithAGap_data()
    {
        QTest::addColumn<QString>("with");
        QTest::addColumn<int>("gap");
        QTest::newRow("group") << "time: date, group: [patient]" << 0;
        QTest::newRow("key") << "time: day, key: [patient]" << 0;
        QTest::newRow("days") << "time: date, group: [patient], gap: 3" << 3;
        QTest::newRow("numbers") << "time: day, group: [patient], gap: 2" << 2;
    }

    void timeAndEntityHoldTogetherWithAGap()
    {
        QFETCH(const QString, with);
        QFETCH(const int, gap);
        writeVisits("patient");
        const auto parts = partsOf(split(with.toStdString()));
        CHECK_EQUAL(inSeveralParts(parts, "patient"), 0);
        for (std::size_t part = 1; part < parts.size(); ++part) {
            const std::vector<int> before = parts.at(part - 1).at("day");
            const std::vector<int> after = parts.at(part).at("day");
            QVERIFY(std::ranges::max(before) + gap < std::ranges::min(after));
        }
        QVERIFY(parts[0]["day"].size() > 1500);
    }

    void aRandomSplitKeepsAnEntityThatRepeatsInOnePart()
    {
        writeVisits("PatientID");
        for (const auto* with : {"", "stratify: sick"}) {
            const Json run = split(with);
            CHECK_CONTAINS(jsonText(run["steps"]["split"]), "'PatientID' repeats");
            const auto parts = partsOf(run);
            CHECK_EQUAL(inSeveralParts(parts, "PatientID"), 0);
            CHECK_EQUAL(parts[0]["day"].size(), 2800);
        }
        CHECK_EQUAL(std::ranges::count(partsOf(split("stratify: sick"))[2]["sick"], Json("yes")), 120);
        QVERIFY(inSeveralParts(partsOf(split("group: []")), "PatientID") > 300);

        writeVisits("sensor_id");
        const Json run = split("");
        CHECK_CONTAINS(jsonText(run["steps"]["split"]), "Set `group: [sensor_id]`");
        QVERIFY(inSeveralParts(partsOf(run), "sensor_id") > 300);
    }
};

QTEST_GUILESS_MAIN(EntitySplitsTest)
#include "test_entity_splits.moc"
