#include "features/tracking/metric_parser.h"
#include "protocol/agent_record.h"
#include "support/checks.h"

using namespace trainyard;

class RecordsTest : public QObject {
    Q_OBJECT

private slots:
    void agentRecordCutAtAnyByteIsNeverMisread()
    {
        const std::string start = recordLine(AgentStart{12, "boot/7"});
        const std::string whole = start + recordLine(ProcessExit{137, 0, StopCause::Timeout, 5});
        for (std::size_t size = 0; size <= whole.size(); ++size) {
            const AgentRecord record = parseAgentRecord(whole.substr(0, size));
            QCOMPARE(record.start.has_value(), size >= start.size());
            QCOMPARE(record.exit.has_value(), size == whole.size());
        }
        const ProcessExit exit = parseAgentRecord(whole).exit.value_or(ProcessExit());
        QCOMPARE(exit.code, 137);
        QCOMPARE(exit.stopped, StopCause::Timeout);
    }

    void metricLinesTakeWhatPythonWrites()
    {
        const MetricLine line = parseMetricLine(
            R"({"step": 3.0, "a": NaN, "b": Infinity, "c": -Infinity, "d \" NaN": 0, "e": null, "f": "text", "_progress": 7})");
        Json values;
        for (const auto& [name, value] : line.values)
            values[name] = encodeNumber(value);
        CHECK_EQUAL(values, {{"a", "NaN"}, {"b", "Infinity"}, {"c", "-Infinity"}, {"d \" NaN", 0}});
        CHECK_EQUAL(line.ignored, {"f"});
        QVERIFY(line.step == 3);
        QVERIFY(line.progress == 1);
        QCOMPARE(parseMetricLine(R"({"nested": {"a": [1]}, "flops": 100000000000000000000000})")
                     .values.at(0)
                     .second,
                 1e23);
    }

    void malformedMetricLinesAreNamed()
    {
        CHECK_CONTAINS(errorOf([] { parseMetricLine(R"({"step": 1, "loss")"); }), "not valid JSON");
        CHECK_CONTAINS(errorOf([] { parseMetricLine(R"({"a": 1}{"a": 2})"); }), "It ");
        CHECK_CONTAINS(errorOf([] { parseMetricLine("[1]"); }), "not a JSON object");
        CHECK_CONTAINS(errorOf([] { parseMetricLine(R"({"step": 1.5})"); }), "whole number");
        CHECK_CONTAINS(errorOf([] { parseMetricLine(R"({"step": NaN})"); }), "whole number");
    }
};

QTEST_GUILESS_MAIN(RecordsTest)
#include "test_records.moc"
