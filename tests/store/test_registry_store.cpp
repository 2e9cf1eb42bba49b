#include "store/registry.h"

#include "base/clock.h"
#include "store/access.h"
#include "store/migrations.h"
#include "store/run_store.h"
#include "store/version_search.h"
#include "support/sandbox.h"

#include <random>

using namespace trainyard;

namespace {

struct Fixture {
    explicit Fixture(const Strings& scripts = schemaMigrations()) { migrate(database, scripts); }

    std::string scalar(const std::string& sql)
    {
        auto row = database.query(sql);
        return row.next() ? row.text(0) : "";
    }

    void addVersions(int count)
    {
        while (count-- > 0)
            registry.add({.name = "m", .digest = randomHex(64)});
    }

    void move(const std::string& alias, int version)
    {
        registry.setAlias(registry.resolve(phrase("m@%1", version)), alias);
    }

    Strings found(const VersionSearch& search)
    {
        Strings references;
        for (const auto& version : VersionTable(database).page(search))
            references.push_back(version.reference());
        return references;
    }

    Strings story(const std::string& alias = {})
    {
        Strings lines;
        for (const auto& entry : registry.history("m", alias))
            lines.insert(lines.begin(), phrase("%1 %2 %3>%4", plainText(api::encode(entry.kind)), entry.alias,
                                               entry.previous, entry.version));
        return lines;
    }

    Database database{":memory:"};
    Registry registry{database};
};

} // namespace

class RegistryStoreTest : public QObject {
    Q_OBJECT

private slots:
    void theSameModelIsOneVersionAndAliasesMove()
    {
        Fixture store;
        Registry& registry = store.registry;
        CHECK_EQUAL(
            registry
                .add(
                    {.name = "m", .digest = "a", .metrics = {{"r2", 0}, {"own", 2}}, .aliases = {"champion"}})
                .aliases,
            {"champion", "default"});
        CHECK_EQUAL(registry.add({.name = "m", .digest = "b", .aliases = {"champion"}}).version, 2);
        for (const auto* spelling : {"m@champion", "m@2", "m@v2", "m@latest", "models:/m@champion",
                                     "models:/m/2", "models:/m/latest"})
            CHECK_EQUAL(registry.resolve(spelling).version, 2);

        const ModelVersion again = registry.add({.name = "m", .digest = "a", .aliases = {"champion"}}, {},
                                                {{.digest = "e", .metrics = {{"r2", 1}}}});
        registry.addEvaluation(again, {.digest = "f", .table = "t", .metrics = {{"r2", 0.5}}});
        registry.addEvaluation(again, {.digest = "f"});
        CHECK_EQUAL(again.version, 1);
        CHECK_EQUAL(registry.resolve("m").metrics, {{"r2", 1}, {"own", 2}});
        CHECK_EQUAL(registry.evaluations(again).size(), 2);
        CHECK_EQUAL(registry.evaluations(again).back().table, "t");
        CHECK_EQUAL(registry.resolve("m@latest").aliases, Json::array());
        CHECK_EQUAL(store.scalar("SELECT group_concat(version) FROM alias_moves WHERE alias = 'champion'"),
                    "1,2,1");
        QVERIFY(!registry.find("m@other") && !registry.find("other") && !registry.find("m@0") &&
                !registry.find(""));
        CHECK_CONTAINS(errorOf([&] { registry.resolve("m@champoin"); }), "Did you mean 'champion'?");
        CHECK_CONTAINS(errorOf([&] { registry.resolve("m' OR 1=1 --"); }), "no model");
    }

    void deletionFollowsTheRulesAndNumbersAreNotGivenAgain()
    {
        Fixture store;
        Registry& registry = store.registry;
        store.addVersions(4);
        store.move("champion", 2);
        CHECK_CONTAINS(errorOf([&] { registry.remove(registry.resolve("m@2")); }),
                       "in use by the alias 'champion'");
        CHECK_CONTAINS(errorOf([&] { registry.removeModel("m"); }), "in use");
        CHECK_CONTAINS(errorOf([&] { registry.removeAlias("m", "default"); }), "Move it");
        CHECK_EQUAL(registry.model("m").versions, 4);

        registry.remove(registry.resolve("m@4"));
        registry.remove(registry.resolve("m@1"));
        CHECK_EQUAL(registry.resolve("m").version, 3);
        CHECK_CONTAINS(errorOf([&] { registry.resolve("m@4"); }), "has been deleted");
        registry.remove(registry.resolve("m@3"));
        registry.removeAlias("m", "champion");
        CHECK_CONTAINS(errorOf([&] { registry.remove(registry.resolve("m@2")); }), "only version");
        registry.removeModel("m");
        QVERIFY(registry.models().empty());
        CHECK_EQUAL(store.story().back(), "deleted  0>2");
        store.addVersions(1);
        CHECK_EQUAL(registry.resolve("m").version, 5);
    }

    void rollingBackWalksBackAndIsSafeToRepeat()
    {
        Fixture store;
        Registry& registry = store.registry;
        store.addVersions(5);
        for (const int version : {2, 3, 4, 5})
            store.move("champion", version);
        registry.remove(registry.resolve("m@3"));
        CHECK_EQUAL(registry.rollBack("m", "champion", 5).version, 4);
        CHECK_EQUAL(registry.rollBack("m", "champion", 5).version, 4);
        CHECK_CONTAINS(errorOf([&] { registry.rollBack("m", "champion", 2); }), "has moved");
        CHECK_EQUAL(registry.rollBack("m", "champion", 4).version, 2);
        CHECK_CONTAINS(errorOf([&] { registry.rollBack("m", "champion", {}); }), "no earlier version");
        registry.removeAlias("m", "champion");
        CHECK_EQUAL(registry.rollBack("m", "champion", 0).version, 2);
        CHECK_EQUAL(store.story("champion"),
                    {"moved champion 0>2", "moved champion 2>3", "moved champion 3>4", "moved champion 4>5",
                     "rolled_back champion 5>4", "rolled_back champion 4>2", "removed champion 2>0",
                     "rolled_back champion 0>2"});
        for (const auto* change : {"UPDATE model_history SET author = 'else'", "DELETE FROM model_history"})
            CHECK_CONTAINS(errorOf([&] { store.database.execute(change); }), "only be added to");
    }

    void aRefusalIsRecordedOnceEvenBeforeTheFirstVersion()
    {
        Fixture store;
        RunStore(store.database).create({.id = "run"}, Json::object(), {{.name = "gate"}});
        for (int repeat = 0; repeat < 2; ++repeat)
            store.registry.recordRefusal("m", "champion", "abc", 1, {{"verdict", "worse"}});
        CHECK_EQUAL(store.story(), Strings{"refused champion 0>0"});
        const HistoryEntry entry = store.registry.history("m").front();
        CHECK_EQUAL(Json({entry.run, entry.stepName, entry.digest, entry.cause.evidence.at("verdict")}),
                    {"run", "gate", "abc", "worse"});
        CHECK_EQUAL(store.registry.models().size(), 1);
        QVERIFY(!store.registry.aliasAt("m", "champion", now()));
        CHECK_CONTAINS(errorOf([&] { store.registry.resolve("m@champion"); }), "no version yet");
    }

    void theHistoryTellsEveryPastStateWhateverIsDone()
    {
        for (unsigned seed = 0; seed < 10; ++seed) {
            std::mt19937 random(seed);
            Fixture store;
            Registry& registry = store.registry;
            store.addVersions(1);
            std::vector<std::pair<double, RegisteredModel>> states;
            std::int64_t added = 1;
            for (int turn = 0; turn < 80; ++turn) {
                const std::string alias = Strings{"default", "a", "b"}[random() % 3];
                const std::string version = phrase("m@%1", 1 + static_cast<std::int64_t>(random()) % added);
                const std::vector<std::function<void()>> actions = {
                    [&] {
                        CHECK_EQUAL(registry.add({.name = "m", .digest = randomHex(64)}).version, ++added);
                    },
                    [&] { registry.setAlias(registry.resolve(version), alias); },
                    [&] { registry.setAlias(registry.resolve(version), alias); },
                    [&] { registry.rollBack("m", alias, {}); },
                    [&] { registry.removeAlias("m", alias); },
                    [&] { registry.remove(registry.resolve(version)); }};
                QVERIFY(errorOf(actions[random() % actions.size()]).find("database") == std::string::npos);
                QVERIFY(registry.find("m"));
                states.emplace_back(now(), registry.model("m"));
            }
            for (auto& [time, model] : states) {
                for (const auto* alias : {"default", "a", "b"})
                    CHECK_EQUAL(registry.aliasAt("m", alias, time).value_or(HistoryEntry()).version,
                                model.aliases[alias]);
            }
        }
    }

    void searchingSortsAndPagesInTheDatabase()
    {
        Fixture store;
        Registry& registry = store.registry;
        registry.add(
            {.name = "m", .digest = "1", .metrics = {{"a.\"b", 0.7}}, .description = "100% of the Rows"});
        registry.add(
            {.name = "m", .digest = "2", .metrics = {{"a.\"b", "NaN"}}, .labels = {{"team", "growth"}}});
        registry.add({.name = "m", .digest = "3", .metrics = {{"a.\"b", 0.9}}, .aliases = {"champion"}});
        registry.add({.name = "n", .digest = "1", .metrics = {{"a.\"b", 1}}});
        registry.describeModel("n", {.labels = {{"team", "risk"}}});

        CHECK_EQUAL(store.found({}), {"m@3", "m@2", "m@1", "n@1"});
        CHECK_EQUAL(store.found({.terms = {{"word", "% OF"}}}), Strings{"m@1"});
        CHECK_EQUAL(store.found({.terms = {{"word", "champ"}}}), Strings{"m@3"});
        CHECK_EQUAL(store.found({.terms = {{"word", "risk"}}}), Strings{"n@1"});
        CHECK_EQUAL(store.found({.terms = {{"word", "' OR 1 --"}}}), Json::array());
        CHECK_EQUAL(store.found({.terms = {{"label", "team"}}}), Strings{"m@2", "n@1"});
        CHECK_EQUAL(store.found({.terms = {{"label", "team=growth"}}}), Strings{"m@2"});
        CHECK_EQUAL(store.found({.terms = {{">", "a.\"b", 0.7}, {"word", "m@"}}}), Strings{"m@3"});
        VersionSearch best{.sort = "metric:a.\"b", .descending = true};
        CHECK_EQUAL(store.found(best), {"n@1", "m@3", "m@1", "m@2"});
        best.descending = false;
        best.offset = best.limit = 2;
        CHECK_EQUAL(store.found(best), Strings{"n@1", "m@2"});
        VersionTable table(store.database);
        CHECK_EQUAL(table.count(best), 4);
        CHECK_EQUAL(table.positions(best, {"m@3", "m@2", "m@9"}), {{"m@3", 1}, {"m@2", 3}});
        CHECK_EQUAL(table.metricSeries("m", "a.\"b"), Json::parse(R"([[1, 0.7, ""], [3, 0.9, ""]])"));
        CHECK_CONTAINS(errorOf([&] { store.found({.sort = "1; DROP TABLE models"}); }), "sort by");
    }

    void aReleasedWorkspaceGainsThresholdsThatProtectionGuards()
    {
        Fixture store({schemaMigrations().begin(), schemaMigrations().begin() + 8});
        store.database.executeScript(R"(
            INSERT INTO models (name, last_version, created) VALUES ('m', 1, 1);
            INSERT INTO model_versions (model, version, digest, evaluation, metrics, created) VALUES ('m', 1, 'a', '', '{}', 1);
            INSERT INTO aliases VALUES ('m', 'default', 1), ('m', 'champion', 1);)");
        migrate(store.database);
        Registry& registry = store.registry;
        const ModelVersion version = registry.resolve("m");
        QVERIFY(!version.threshold);

        const api::DecisionThreshold threshold{"yes", 0.3};
        registry.setThreshold(version, threshold, {});
        QVERIFY(registry.add({.name = "m", .digest = "a"}).threshold == threshold);
        Access(store.database).protect("m", "champion", true);
        registry.setThreshold(version, threshold, {});
        CHECK_CONTAINS(errorOf([&] { registry.setThreshold(version, std::nullopt, {}); }), "only a promoter");
        CHECK_CONTAINS(errorOf([&] {
                           registry.add(
                               {.name = "m", .digest = "a", .threshold = api::DecisionThreshold{"yes", 0.9}});
                       }),
                       "only a promoter");
        registry.setThreshold(version, std::nullopt, {.mayPromote = true});
        QVERIFY(!registry.resolve("m").threshold);
        CHECK_EQUAL(store.story(), Strings{"threshold  0>1", "threshold  0>1"});
        CHECK_EQUAL(registry.history("m").front().cause.evidence.at("previous"), api::encode(threshold));
    }

    void anEarlierWorkspaceKeepsItsVersionsAndGainsTheirHistory()
    {
        Fixture store({schemaMigrations().begin(), schemaMigrations().begin() + 3});
        store.database.executeScript(R"(
            INSERT INTO runs (id, pipeline, file, params, retry_of, state, reason, cancelling, started, ended)
                VALUES ('r', 'p', '', '', '', 'succeeded', '', 0, 1, 2);
            INSERT INTO steps (run, pipeline, name, position, uses, workers, state, links, key_parts)
                SELECT 'r', 'p', column1, 0, column2, 1, 'succeeded', column3, column4 FROM (VALUES
                ('load', 'table.read', '{}', '{"files": {"path": "data"}}'),
                ('held', 'table.read', '', '{"files": {"path": "test"}}'),
                ('train', 'command', '{"t": "load.table"}', '{"code": {"a.py": "code"}, "inputs": {"t": "table"}}'),
                ('score', 'model.evaluate', '{"model": "train.model", "table": "held.table"}', '{"inputs": {"table": "rows"}}'),
                ('keep', 'model.register', '{"model": "train.model", "evaluation": "score.evaluation"}', ''));
            INSERT INTO artifacts VALUES ('e', 4);
            INSERT INTO model_versions VALUES ('m', 1, 'a', 'e', '{"r2": 0.5}', 5, 10), ('m', 2, 'b', '', '{}', 5, 20);
            INSERT INTO aliases VALUES ('m', 'default', 1), ('m', 'champion', 2);
            INSERT INTO alias_moves VALUES (1, 'm', 'default', 1, 5, 10), (2, 'm', 'champion', 1, 5, 11), (3, 'm', 'champion', 2, NULL, 21);)");
        migrate(store.database);

        Registry& registry = store.registry;
        const ModelVersion first = registry.resolve("m");
        CHECK_EQUAL(Json({first.run, first.evaluation, first.metrics.at("r2")}), {"r", "e", 0.5});
        CHECK_EQUAL(registry.evaluations(first).at(0).table, "rows");
        CHECK_EQUAL(store.story(), {"registered  0>1", "moved default 0>1", "moved champion 0>1",
                                    "registered  0>2", "moved champion 1>2"});
        CHECK_EQUAL(registry.aliasAt("m", "champion", 15).value_or(HistoryEntry()).version, 1);
        CHECK_EQUAL(store.found({.terms = {{"source", "test"}}}), Strings{"m@2", "m@1"});
        VersionTable table(store.database);
        QVERIFY(table.isMadeFrom(first, "data") && table.isMadeFrom(first, "code") &&
                !table.isMadeFrom(first, "test"));
        CHECK_EQUAL(registry.rollBack("m", "champion", 2).version, 1);
        CHECK_EQUAL(registry.add({.name = "m", .digest = "c"}).version, 3);
    }
};

QTEST_GUILESS_MAIN(RegistryStoreTest)
#include "test_registry_store.moc"
