#include "features/vertex/filter.h"
#include "features/vertex/messages.h"
#include "pipeline/endpoint_options.h"
#include "pipeline/model_name.h"
#include "pipeline/names.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;
using namespace trainyard::vertex;

namespace {

std::string namesWith(const std::string& filter, const std::string& order = {})
{
    std::vector<Json> items = Json::parse(R"([
        {"name": "projects/p/locations/l/models/a", "displayName": "my model", "labels": {"team": "x"},
         "createTime": "2027-01-02T00:00:00.000Z", "versionId": "10", "versionAliases": ["default"]},
        {"name": "projects/p/locations/l/models/b", "displayName": "other", "labels": {},
         "createTime": "2027-01-01T00:00:00.000Z", "versionId": "9", "versionAliases": []}])");
    keepMatching(items, filter);
    sortAsAsked(items, order);
    std::string names;
    for (const auto& item : items)
        names += lastPart(textAt(item, "name"));
    return names;
}

} // namespace

class VertexMessagesTest : public QObject {
    Q_OBJECT

private slots:
    void filtersAsGoogleWritesThem()
    {
        const std::map<std::string, std::string> expected = {
            {"", "ab"},
            {R"(display_name="my model")", "a"},
            {"display_name = other", "b"},
            {"display_name:mod", "a"},
            {R"(display_name="oth*")", "b"},
            {"labels.team=x", "a"},
            {R"(labels."team"!=x)", "b"},
            {"labels:team", "a"},
            {"labels.team:*", "a"},
            {"NOT labels.team:*", "b"},
            {R"(create_time>"2027-01-01T02:00:00+01:00")", "a"},
            {"model=b OR model=a AND display_name=other", "b"},
            {"(model=a OR model=b) version_aliases:default", "a"}};
        for (const auto& [filter, names] : expected)
            CHECK_EQUAL(phrase("%1: %2", filter, namesWith(filter)), phrase("%1: %2", filter, names));
        CHECK_EQUAL(namesWith("", "version_id"), "ba");
        CHECK_EQUAL(namesWith("", "create_time desc, display_name"), "ab");
        CHECK_CONTAINS(errorOf([] { namesWith("colour=red"); }), "cannot filter or sort by 'colour'");
        CHECK_CONTAINS(errorOf([] { namesWith("(model=a"); }), "malformed");
    }

    void anyTextGivesAListOrARefusalAndAValidId()
    {
        const Strings words = {"model", "labels.a", "=", "!", ":",  "(", ")", "\"", "AND",
                               "OR",    "NOT",      " ", "*", "\\", "ü", "9", "-",  "<"};
        std::mt19937 random(1);
        for (int round = 0; round < 3000; ++round) {
            std::string text;
            for (auto count = random() % 9; count > 0; --count)
                text += words[random() % words.size()];
            const std::string error = errorOf([&] { namesWith(text); });
            QVERIFY2(error.empty() || error.find("filter") != std::string::npos, text.c_str());
            const std::string id =
                idFrom(text, [](const std::string& taken) { return !taken.ends_with("-3"); });
            QVERIFY2(!modelNameFault(id) && !endpointNameFault(id) && !identifierFault(id), id.c_str());
        }
    }

    void bothSpellingsOfAMessageAreOne()
    {
        CHECK_EQUAL(
            withCamelKeys(Json::parse(
                R"({"worker_pool_specs": [{"replicaCount": 2.0}], "labels": {"a_b": "c"}, "timeout": null})")),
            Json::parse(R"({"workerPoolSpecs": [{"replicaCount": 2}], "labels": {"a_b": "c"}})"));
        CHECK_EQUAL(countAt({{"a", "12"}}, "a") + countAt({{"a", 3.0}}, "a") + countAt({}, "a", 1), 16);
        CHECK_CONTAINS(errorOf([] { countAt({{"a", 1.5}}, "a"); }), "whole number");
    }
};

QTEST_GUILESS_MAIN(VertexMessagesTest)
#include "test_vertex_messages.moc"
