#include "support/sandbox.h"

using namespace trainyard;

namespace {

constexpr auto kPythonPipeline = R"(params: {least: 2}
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  change:
    uses: table.python
    inputs: {table: load.table}
    with: {params: {least: "${{ params.least }}"}}
    script: |
      table = table[table["n"] >= params["least"]]
      table = table.assign(month=table["day"].dt.month, note="${{ as it is }}")
)";

constexpr auto kRows = "n,long,day\n1,1,2024-01-05\n2,9007199254740993,2024-02-06\n3,,2024-03-07\n";

} // namespace

class OwnCodeTest : public QObject {
    Q_OBJECT

private slots:
    void anOutputIsTakenFromTheWorkingFolder()
    {
        const Sandbox box;
        const Json step = box.runText(R"(steps:
  fit:
    uses: command
    outputs: {model: {type: model, path: out/model.pkl}, all: {type: folder, path: out/}, score: {type: value, path: s}}
    run: [sh, -c, 'mkdir out; echo m > out/model.pkl; echo 7 > "$0"; echo n > notes', "${{ outputs.score }}"]
)")["steps"]["fit"];
        CHECK_EQUAL(step["state"], "succeeded");
        for (const auto* port : {"model", "all"})
            CHECK_EQUAL(readFile(plainText(step["outputs"][port]["path"]) + "/model.pkl"), "m\n");
        CHECK_EQUAL(step["outputs"]["score"]["value"], 7);
        CHECK_EQUAL(step["kept"]["count"], 1);
        CHECK_EQUAL(box.run()["steps"]["fit"]["state"], "cached");
        box.replaceIn("pipeline.yaml", "path: out/model.pkl", "path: notes");
        CHECK_EQUAL(box.plan()["steps"]["fit"]["reason"], "output model changed");
    }

    void aFileThatCameWithTheCodeIsNoOutput()
    {
        const Sandbox box;
        box.write("model.pkl", "stale");
        const Json run = box.runText("steps: {fit: {uses: command, code: model.pkl, outputs: {m: {type: "
                                     "model, path: model.pkl}}, run: [touch, other]}}");
        CHECK_EQUAL(
            run["steps"]["fit"]["reason"],
            "ended without writing its output 'm' to model.pkl. In its working folder it wrote other");
        box.replaceIn("pipeline.yaml", "path: model.pkl", "path: a/../../model.pkl");
        CHECK_CONTAINS(box.trainyard({"run", "pipeline.yaml"}).err, "inside the working folder");
    }

    void theReasonNamesTheExceptionAndItsLine()
    {
        const Sandbox box;
        box.write("fit.py", "from lib import load\nload.rows()\n");
        box.write("lib/load.py", "import json\ndef rows():\n    json.loads('')\n");
        CHECK_EQUAL(
            box.runText(
                "steps: {fit: {uses: command, code: [fit.py, lib], run: [python3, fit.py]}}")["steps"]["fit"]
                                                                                             ["reason"],
            "exited with code 1: JSONDecodeError: Expecting value: line 1 column 1 (char 0) (lib/load.py, "
            "line 3)");
        box.write("fit.py", "\nif True print()\n");
        CHECK_CONTAINS(box.run()["steps"]["fit"]["reason"], "SyntaxError: invalid syntax (fit.py, line 2)");
    }

    void aPythonStepChangesADataFrameAndIsCached()
    {
        const Sandbox box;
        box.write("rows.csv", kRows);
        const Json step = box.runText(kPythonPipeline)["steps"]["change"];
        QVERIFY2(step["state"] == "succeeded", jsonText(step).c_str());
        CHECK_EQUAL(jsonText(box.table(step["outputs"]["table"]["path"])),
                    jsonText(Json::parse(R"({"n": [2, 3], "long": [9007199254740993, null], "month": [2, 3],
                        "day": ["2024-02-06", "2024-03-07"], "note": ["${{ as it is }}", "${{ as it is }}"]})")));
        QVERIFY(!step.contains("kept"));
        CHECK_EQUAL(box.run()["steps"]["change"]["state"], "cached");
        CHECK_EQUAL(box.run({"-p", "least=3"})["steps"]["change"]["metrics"]["rows"], 1);

        box.replaceIn("pipeline.yaml", R"(table["day"])", R"(table["date"])");
        CHECK_EQUAL(box.run()["steps"]["change"]["reason"],
                    "exited with code 1: KeyError: 'date' (script, line 2)");
    }

    void aPythonStepPassesOnWhatIsKnownOfItsColumns()
    {
        const Sandbox box;
        box.python(R"(
import json, pyarrow, pyarrow.parquet
known = {"trainyard.notations": {"version": 1, "columns": {"a": {}, "gone": {}}},
         "trainyard.derivations": {"version": 1, "supplied": {"a": {"step": "table.join"}},
                                   "derived": {"twice": {"sql": "a * 2"}, "gone": {"sql": "1"}}}}
table = pyarrow.table({"a": [1, 1], "Twice": [2, 2], "gone": [1, 1]}, metadata={k: json.dumps(v) for k, v in known.items()})
pyarrow.parquet.write_table(table, "in.parquet")
print(0))");
        box.write("src/sums.py", "table = table.groupby('a')[['Twice']].sum()\n");
        const Json step = box.runText(R"(steps:
  make: {uses: command, code: in.parquet, outputs: {t: table}, run: [cp, in.parquet, "${{ outputs.t }}"]}
  sum: {uses: table.python, inputs: {table: make.t}, with: {file: src/sums.py}}
)")["steps"]["sum"];
        QVERIFY2(step["state"] == "succeeded", jsonText(step).c_str());
        const Json& path = step["outputs"]["table"]["path"];
        CHECK_EQUAL(box.table(path), Json::parse(R"({"a": [1], "Twice": [4]})"));
        CHECK_EQUAL(box.python("import json, sys, pyarrow.parquet as p\n"
                               "print(json.dumps({k.decode(): json.loads(v) for k, v in "
                               "p.read_metadata(sys.argv[1]).metadata.items()}))",
                               {path}),
                    Json::parse(R"({"trainyard.notations": {"version": 1, "columns": {"a": {}}},
                        "trainyard.derivations": {"version": 1, "derived": {}, "supplied": {
                            "a": {"step": "table.join"}, "twice": {"step": "table.python", "formerSql": "a * 2"}}}})"));
        box.write("src/sums.py", "table = None\n");
        CHECK_CONTAINS(box.run()["steps"]["sum"]["reason"], "`table` must be a data frame");
    }
};

QTEST_GUILESS_MAIN(OwnCodeTest)
#include "test_own_code.moc"
