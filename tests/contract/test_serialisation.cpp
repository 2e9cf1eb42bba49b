#include "contract/endpoints.h"
#include "contract/events.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;
using namespace trainyard::api;

namespace sample {

struct Extra {
    IfSet<int> exitCode;
};

struct Record {
    Required<std::string> name;
    int count = 7;
    std::optional<double> endedAt;
    IfAny<Strings> warnings;
    IfSet<std::optional<int>> from;
    Number loss;
    Gapped line;
    State state = State::Pending;
    bool new_ = false; // NOLINT(readability-identifier-naming)
    std::tuple<std::string, double> pair;
    Inline<Extra> extra;
    std::vector<Record> children;
};

struct Params {
    std::string run;
    Whole<1, 100> limit;
    bool withSteps = false;
    Strings columns;
    Texts others;
    Extra body;
};

constexpr Route<Params, Record> kRoute{Method::Post, "/runs/:run/things", Role::Viewer, "", "format=csv"};

} // namespace sample

using sample::Record;

class SerialisationTest : public QObject {
    Q_OBJECT

    static sample::Params read(const Texts& query)
    {
        sample::Params params;
        readRequest(
            sample::kRoute, codecOf<sample::Params>(), {{"run", "a b"}}, query,
            [] { return Json{{"exit_code", 2}}; }, &params);
        return params;
    }

private slots:
    void eachKindOfFieldHasItsSpelling()
    {
        CHECK_EQUAL(
            encode(Record{.name = "a", .loss = -HUGE_VAL, .line = {1, NAN}, .extra = sample::Extra{3}}),
            Json::parse(R"({"name": "a", "count": 7, "ended_at": null, "loss": "-Infinity", "line": [1, null],
                        "state": "pending", "new": false, "pair": ["", 0], "exit_code": 3, "children": []})"));
    }

    void absentIsNotNull()
    {
        QVERIFY(!decode<Record>({{"name", "a"}}).from);
        CHECK_EQUAL(encode(decode<Record>({{"name", "a"}, {"from", nullptr}})).at("from"), nullptr);
        CHECK_EQUAL(decode<Record>({{"name", "a"}, {"count", nullptr}, {"unknown", 1}}).count, 7);
    }

    void aWrongValueIsRefusedByName()
    {
        const auto refusal = [](const char* text) {
            return errorOf([&] { decode<Record>(Json::parse(text)); });
        };
        CHECK_EQUAL(refusal("{}"), "`name` is missing.");
        CHECK_EQUAL(refusal(R"({"name": 1})"), "`name` must be a text.");
        CHECK_EQUAL(refusal(R"({"name": "", "count": 3.0})"), "");
        for (const char* count : {"1.5", "2147483648", "18446744073709551615", "1e300", "\"3\""})
            CHECK_EQUAL(refusal(phrase(R"({"name": "", "count": %1})", count).c_str()),
                        "`count` must be a whole number.");
        CHECK_EQUAL(refusal(R"({"name": "", "warnings": [1]})"), "`warnings[]` must be a text.");
        CHECK_EQUAL(refusal(R"({"name": "", "pair": ["a"]})"), "`pair` must be a list of 2 items.");
        CHECK_CONTAINS(refusal(R"({"name": "", "state": "done"})"), "`state` must be one of pending, queued");
    }

    void anyRecordComesBackAsItWas()
    {
        std::mt19937 random(1);
        const auto number = [&] {
            return std::array<double, 4>{NAN, INFINITY, -0.1, 1e300}.at(random() % 4);
        };
        for (int round = 0; round < 200; ++round) {
            Record record{.name = toText(random()),
                          .count = static_cast<int>(random()),
                          .loss = number(),
                          .line = {number()},
                          .state = static_cast<State>(random() % 9)};
            if (random() % 2 == 0)
                record.from.emplace(random() % 2 == 0 ? std::optional(1) : std::nullopt);
            record.children.assign(random() % 3, Record(record));
            const std::string text = jsonText(encode(record));
            CHECK_EQUAL(jsonText(encode(decode<Record>(Json::parse(text)))), text);
        }
    }

    void parametersGoWhereTheRouteHasThem()
    {
        const sample::Params sent{"a b", 5, true, {"x", "y"}, {{"delimiter", ";"}}, {2}};
        const Message message = writeRequest(sample::kRoute, codecOf<sample::Params>(), &sent);
        CHECK_EQUAL(message.segments, Strings({"runs", "a b", "things"}));
        CHECK_EQUAL(message.query, Json({{"limit", "5"},
                                         {"with_steps", "true"},
                                         {"columns", "x,y"},
                                         {"delimiter", ";"},
                                         {"format", "csv"}}));
        QVERIFY(meetsCondition(sample::kRoute.when, message.query));
        Texts query = message.query;
        query.erase("format");
        QVERIFY(!meetsCondition(sample::kRoute.when, query));
        CHECK_EQUAL(encode(read(query)), encode(sent));
        QVERIFY(!read({{"limit", ""}}).limit);
        for (const char* limit : {"0", "101", "many"})
            CHECK_EQUAL(errorOf([&] { read({{"limit", limit}}); }),
                        "`limit` must be a whole number from 1 to 100.");
    }

    void aDeployWithANullShareDoesNotMeanAllTheTraffic()
    {
        const auto refusal = [](const char* text) {
            return errorOf([&] { codecOf<DeployRequest>().refuseNulls(Json::parse(text)); });
        };
        CHECK_CONTAINS(refusal(R"({"model": "m@2", "percent": null})"), "`percent` cannot be null");
        CHECK_CONTAINS(refusal(R"({"model": "m@2", "shadow": null})"), "`shadow` cannot be null");
        CHECK_CONTAINS(refusal(R"({"traffic": [{"model": "m@2", "percent": null}]})"),
                       "`percent` cannot be null");
        CHECK_EQUAL(refusal(R"({"model": "m@2", "rules": null, "settings": {"port": null}})"), "");
        QVERIFY(decode<TrafficShare>({{"model", "m@2"}}).percent < 0);
        CHECK_CONTAINS(errorOf([] { codecOf<DecisionRequest>().refuseNulls({{"candidate", nullptr}}); }),
                       "`candidate` cannot be null");
    }

    void anEventOfANewerEngineIsNoNews()
    {
        QVERIFY(std::holds_alternative<std::monostate>(decodeEvent({{"type", "later"}})));
        const Json points = {{"type", "points"}, {"run", "a"}, {"new_series", true}};
        QVERIFY(std::get<PointsEvent>(decodeEvent(points)).newSeries);
        CHECK_EQUAL(encodeEvent(decodeEvent(points)), points);
    }
};

QTEST_GUILESS_MAIN(SerialisationTest)
#include "test_serialisation.moc"
