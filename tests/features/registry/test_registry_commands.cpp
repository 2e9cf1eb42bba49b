#include "support/tracking.h"

#include <QDateTime>

using namespace trainyard;

namespace {

// `train` stands for any framework, and `judge` writes what a gate does.
constexpr auto kPipeline = R"(params: {seed: 1, baseline: "null"}
steps:
  data: {uses: file, with: {path: data.txt}}
  held: {uses: file, with: {path: held.txt}}
  train:
    uses: command
    code: [train.sh]
    inputs: {rows: data.file}
    outputs: {model: folder}
    run: [sh, train.sh, "${{ inputs.rows }}", "${{ outputs.model }}", "${{ params.seed }}"]
  judge:
    uses: command
    code: [judge.sh]
    inputs: {rows: held.file, model: train.model}
    outputs: {evaluation: evaluation}
    run: [sh, judge.sh, "${{ outputs.evaluation }}", "${{ params.baseline }}"]
  plain:
    uses: model.register
    inputs: {model: train.model}
    with: {name: plain, description: From a command, labels: [team=growth, first]}
  gated:
    uses: model.register
    inputs: {model: train.model, evaluation: judge.evaluation}
    with: {name: gated, aliases: [champion]}
)";

void writeProject(const Sandbox& box)
{
    box.write("pipeline.yaml", kPipeline);
    box.write("data.txt", "rows");
    box.write("held.txt", "other rows");
    box.write("train.sh",
              R"(cp "$1" "$2/weights$3"; echo '{"step": 1, "auc": 0.'$3'}' >> "$TRAINYARD_METRICS")");
    box.write("judge.sh", R"(echo '{"metrics": {"f1": 0.5}}' > "$1/evaluation.json"
echo '{"model": "gated", "alias": "champion", "baseline_version": '$2', "summary": "Better by far."}' > "$1/verdict.json")");
}

Json addFolder(const Sandbox& box, const std::string& content, const Strings& options = {})
{
    box.write("made/deep/weights.bin", content);
    Strings arguments{"models", "register", "own model", "made"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return box.json(arguments);
}

std::string refusal(const Sandbox& box, const Strings& arguments)
{
    const Finished finished = box.trainyard(arguments);
    return finished.exitCode == 2 ? finished.err : phrase("exit code %1", finished.exitCode);
}

} // namespace

class RegistryCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void anyFolderIsRegisteredDescribedAndFound()
    {
        const Sandbox box;
        box.write("scores.json", "\xEF\xBB\xBF{\r\n\t\"auc\": 0.8,\r\n\t\"loss\": NaN\r\n}\r\n");
        box.write("made/model.json", R"({"inputs": [{"name": "age", "type": "number"}]})");
        const Json first =
            addFolder(box, "1", {"--metrics", "scores.json", "--metric", "f1=1e-1", "--label", "team=risk"});
        CHECK_EQUAL(member(first, "metrics"), {{"auc", 0.8}, {"loss", "NaN"}, {"f1", 0.1}});
        CHECK_EQUAL(readFile(fs::path(plainText(first["path"])) / "deep/weights.bin"), "1");
        CHECK_EQUAL(addFolder(box, "1")["version"], 1);
        box.write("scored/evaluation.json", R"({"metrics": {"auc": 0.9}})");
        CHECK_EQUAL(addFolder(box, "2", {"--evaluation", "scored", "--alias", "Best_one"})["metrics"],
                    {{"auc", 0.9}});
        CHECK_EQUAL(box.json({"models", "register", "lone", "scores.json"})["version"], 1);

        const Json shown = box.json({"models", "show", "models:/own model@Best_one"});
        CHECK_EQUAL(shown["schema"]["inputs"], Json::parse(R"([{"name": "age", "type": "number"}])"));
        CHECK_EQUAL(shown["evaluations"].size(), 1);
        box.json({"models", "describe", "models:/own model/2", "Second try"});
        box.json({"models", "label", "own model", "owner=growth", "spare"});
        CHECK_EQUAL(box.json({"models", "unlabel", "own model", "spare"})["labels"], {{"owner", "growth"}});
        const auto found = [&](const std::string& search) {
            return fieldOfEach(box.json({"models", "list", "--search", search, "--sort", "metric:auc"}),
                               "version");
        };
        CHECK_EQUAL(found("label:owner"), {1, 2});
        CHECK_EQUAL(found("\"second TRY\""), Json::array({2}));
        CHECK_EQUAL(found("own auc <= 0.8 team=risk"), Json::array({1}));
        CHECK_EQUAL(box.json({"models", "metric", "own model", "auc"}), Json::parse("[[1, 0.8], [2, 0.9]]"));
        CHECK_EQUAL(box.json({"lineage", "own model@1"}), Json::array());
        CHECK_CONTAINS(box.trainyard({"models", "names"}).out, "Best_one=2");

        fs::create_directory(box.path("empty"));
        CHECK_CONTAINS(refusal(box, {"models", "register", "m", "empty"}), "holds no file");
        CHECK_CONTAINS(refusal(box, {"models", "register", "m", "absent"}), "absent");
        CHECK_CONTAINS(refusal(box, {"models", "register", "m@1", "made"}), "cannot be a name");
        CHECK_CONTAINS(refusal(box, {"models", "register", "m", "made", "--metric", "auc=0,9"}),
                       "must be a number");
        CHECK_CONTAINS(refusal(box, {"models", "register", "m", "made", "--alias", "v3"}), "names a version");
        CHECK_CONTAINS(refusal(box, {"models", "list", "--search", "auc>high"}), "needs a number");
        CHECK_CONTAINS(refusal(box, {"models", "metric", "own model", "aux"}), "Did you mean 'auc'?");
        CHECK_EQUAL(box.json({"models", "names"}).size(), 2);
    }

    void aliasesLeaveAHistoryAndRollBack()
    {
        Sandbox box;
        box.environment["TZ"] = "UTC";
        addFolder(box, "1", {"--alias", "champion"});
        addFolder(box, "2");
        box.write("verdict.json", R"({"summary": "Better on 900 rows."})");
        box.json({"models", "alias", "own model@2", "champion", "--note", "Agreed", "--by", "release",
                  "--evidence", "verdict.json"});
        const Json move = box.json({"models", "history", "own model@champion"}).at(0);
        CHECK_EQUAL(Json({move["previous"], move["version"], move["author"]}), {1, 2, "release"});
        CHECK_CONTAINS(box.trainyard({"models", "history", "own model"}).out, "Agreed · Better on 900 rows.");
        CHECK_CONTAINS(
            errorOf([&] {
                clientOf(box)->callUntyped(
                    {"PUT", {"models", "own model@1", "aliases", "champion"}, {}, {{"from", nullptr}}});
            }),
            "has moved");

        CHECK_CONTAINS(refusal(box, {"models", "delete", "own model@2"}), "in use");
        CHECK_CONTAINS(refusal(box, {"models", "delete", "own model"}), "--all");
        CHECK_EQUAL(box.json({"models", "rollback", "own model@champion"})["version"], 1);
        CHECK_EQUAL(box.json({"models", "delete", "own model@latest"})["deleted"], "own model@2");

        const auto moved =
            QDateTime::fromMSecsSinceEpoch(static_cast<qint64>(move["time"].get<double>() * 1000)).toUTC();
        const auto championOn = [&](const QString& when) {
            return box.json({"models", "which", "own model@champion", when.toStdString()});
        };
        const Json then = championOn(moved.toOffsetFromUtc(7200).toString(Qt::ISODateWithMs));
        CHECK_EQUAL(Json({then["version"], then["deleted"]}), {2, true});
        CHECK_EQUAL(championOn(moved.addDays(-2).toString("yyyy-MM-dd"))["version"], nullptr);
        CHECK_EQUAL(championOn(QDateTime::currentDateTimeUtc().toString("yyyy-MM-dd HH:mm"))["version"], 1);
        CHECK_CONTAINS(refusal(box, {"models", "which", "own model@champion", "03/04/2031"}), "not a date");
        CHECK_CONTAINS(refusal(box, {"models", "which", "own model@champoin", "2031-03-04"}), "Did you mean");

        box.json({"models", "unalias", "own model@champion", "--note", "Retired"});
        box.json({"models", "delete", "own model", "--all"});
        CHECK_EQUAL(box.json({"models", "list"}), Json::array());
        CHECK_CONTAINS(box.trainyard({"models", "history", "own model"}).out, "Retired");
        CHECK_EQUAL(addFolder(box, "1")["version"], 3);
    }

    void aGatedMoveKeepsItsVerdictAndFailsOnceTheAliasHasMoved()
    {
        const Sandbox box;
        writeProject(box);
        CHECK_EQUAL(box.run()["state"], "succeeded");
        const Json plain = box.json({"models", "show", "plain"});
        CHECK_EQUAL(plain["metrics"], {{"auc", 0.1}});
        CHECK_EQUAL(plain["labels"], {{"team", "growth"}, {"first", ""}});
        CHECK_EQUAL(plain["description"], "From a command");

        const Json stale = box.run({"-p", "seed=2"});
        CHECK_CONTAINS(stale["steps"]["gated"]["reason"],
                       "gated@champion has moved from no version to gated@1");
        CHECK_EQUAL(box.json({"models", "list", "gated"}).size(), 1);
        Json run;
        for (const auto* baseline : {"baseline=2", "baseline=1", "baseline=1"})
            run = box.run({"-p", "seed=2", "-p", baseline, "--no-cache"});
        CHECK_EQUAL(run["state"], "succeeded");
        const Json moves = box.json({"models", "history", "gated@champion"});
        CHECK_EQUAL(fieldOfEach(moves, "version"), {2, 1});
        CHECK_EQUAL(Json({moves[0]["evidence"]["baseline_version"], moves[0]["step"]}), {1, "gated"});
        CHECK_EQUAL(box.json({"models", "show", "gated@2"})["evaluations"].size(), 1);

        const Json late = box.json({"models", "register", "late", "--run", "latest", "--step", "train"});
        CHECK_EQUAL(Json({late["metrics"]["auc"], late["run"]}), {0.2, run["id"]});
    }

    void lineageGoesBothWays()
    {
        const Sandbox box;
        writeProject(box);
        box.run();
        box.run({"-p", "seed=2", "-p", "baseline=1"});
        const auto modelsFrom = [&](const std::string& file) {
            return fieldOfEach(box.json({"lineage", file, "--models"}), "name");
        };
        CHECK_EQUAL(modelsFrom("data.txt"), {"gated", "gated", "plain", "plain"});
        CHECK_EQUAL(modelsFrom("train.sh").size(), 4);
        CHECK_EQUAL(modelsFrom("held.txt"), Strings{"gated", "gated"});
        CHECK_EQUAL(modelsFrom("pipeline.yaml"), Json::array());

        const auto client = clientOf(box);
        const Json graph = client->callUntyped({.path = {"models", "gated@2", "graph"}});
        std::map<std::string, Strings> labels;
        for (const auto& node : graph["nodes"])
            labels[node["kind"]].push_back(node["label"]);
        CHECK_EQUAL(labels["data"], Strings{"held.txt", "data.txt"});
        CHECK_EQUAL(labels["code"], Strings{"judge.sh", "train.sh"});
        CHECK_EQUAL(labels["run"].size(), 1);
        for (const auto& [file, madeFrom] : {std::pair("data.txt", true), {"held.txt", false}}) {
            const Json node =
                *std::ranges::find(graph["nodes"], file, [](const Json& any) { return any["label"]; });
            const Json onward = client->callUntyped({.path = {"artifacts", node["digest"], "graph"}});
            CHECK_EQUAL(onward["versions"], madeFrom ? 4 : 2);
            CHECK_EQUAL(onward["edges"][0]["made_from"], madeFrom);
        }
    }
};

QTEST_GUILESS_MAIN(RegistryCommandsTest)
#include "test_registry_commands.moc"
