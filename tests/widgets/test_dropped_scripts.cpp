#include "editor/script_needs.h"
#include "editor/source_editor.h"
#include "support/workbench.h"

#include <QApplication>
#include <QMimeData>
#include <QWindow>

using namespace trainyard;

namespace {

constexpr auto kTutorialScript = R"(import argparse

import joblib
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split

parser = argparse.ArgumentParser()
parser.add_argument("--data", required=True, help="The training data")
parser.add_argument("--trees", type=int, default=100)
args = parser.parse_args()

df = pd.read_csv(args.data)
X, y = df.drop(columns="churn"), df["churn"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
model = RandomForestClassifier(n_estimators=args.trees, random_state=0).fit(X_train, y_train)
print("accuracy:", accuracy_score(y_test, model.predict(X_test)))
joblib.dump(model, "model.pkl")
)";

std::string customers(int first, int last)
{
    std::string rows = "tenure,calls,churn\n";
    for (int row = first; row < last; ++row)
        rows +=
            phrase("%1,%2,%3\n", row % 61, row % 7, row % 61 + row % 11 < 5 * (row % 7) + 10 ? "yes" : "no");
    return rows;
}

// Counts the drops, clicks and keys that reach a window.
class Gestures : public QObject {
public:
    Gestures() { qApp->installEventFilter(this); }

    int count = 0;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (watched->isWindowType() &&
            contains(std::array{QEvent::Drop, QEvent::MouseButtonPress, QEvent::KeyPress}, event->type()))
            ++count;
        return false;
    }
};

void dropFile(const Workbench& bench, const fs::path& file)
{
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(qs(file))});
    bench.drop(files, QPoint(500, 250));
}

// Each as NAME, with ! if it is required, ? for a switch, and =DEFAULT.
std::string flagsIn(const Sandbox& box, const std::string& script)
{
    Strings all;
    for (const auto& flag : ScriptNeeds::of(box.write("s.py", script), box.path("p.yaml")).flags)
        all.push_back(flag.names[0] + (flag.required ? "!" : "") +
                      (flag.isSwitch           ? "?"
                       : flag.fallback.empty() ? ""
                                               : "=" + flag.fallback) +
                      join(flag.choices, "|"));
    return join(all, " ");
}

} // namespace

class DroppedScriptsTest : public QObject {
    Q_OBJECT

private slots:
    void aScikitLearnScriptIsRegisteredWithinTenGestures()
    {
        const Workbench bench;
        bench.box.write("customers.csv", customers(0, 300));
        Gestures gestures;
        dropFile(bench, bench.box.write("churn.py", kTutorialScript));
        bench.click("Run");
        QVERIFY(bench.shows("churn", "Succeeded"));
        bench.click("Register model.pkl");
        bench.click("Run");
        QVERIFY(bench.shows("register", "Succeeded"));
        QCOMPARE(gestures.count, 4);

        bench.fillIn("--trees", "1");
        bench.click("Run");
        QVERIFY(eventually([&] { return bench.find("churn@2") != nullptr; }));
        bench.box.write("later.csv", customers(1000, 1300));
        const Finished compared =
            bench.box.trainyard({"models", "compare", "churn@2", "churn@1", "--on", "later.csv"});
        QVERIFY2(compared.out.find("roc_auc") != std::string::npos, (compared.out + compared.err).c_str());
    }

    void flagsAreFoundWithoutRunningTheScript()
    {
        const Sandbox box;
        CHECK_EQUAL(flagsIn(box, R"(raise SystemExit(1)
p.add_argument("data")
p.add_argument("-r", "--rate", default=1e-3)
p.add_argument("--kind", choices=["a", "b"], required=True)
p.add_argument("--cache", action=argparse.BooleanOptionalAction, default=True))"),
                    "data! --rate=0.001 --kind!a|b --no-cache?");
        CHECK_EQUAL(flagsIn(box, R"(import click
@click.command()
@click.argument("data")
@click.option("--count", "-c", default=1)
@click.option("--shout/--no-shout")
def main(data, count, shout): ...)"),
                    "data! --count=1 --shout?");
        CHECK_EQUAL(flagsIn(box, R"(flags.DEFINE_string("name", None, "")
flags.DEFINE_bool("debug", True, "")
flags.mark_flag_as_required("name"))"),
                    "--name! --nodebug?");
        CHECK_EQUAL(flagsIn(box, R"(import typer
def main(data: str, max_depth: int = 3, fast: bool = False, key: str = typer.Option(...)): ...
typer.run(main))"),
                    "data! --max-depth=3 --fast? --key!");
        CHECK_CONTAINS(errorOf([&] { flagsIn(box, "def ("); }), "SyntaxError");
    }

    void whatAScriptNamesGoesAlongAndAnUnknownImportIsOnlyOffered()
    {
        const Workbench bench("version: 1\n");
        for (const auto* name : {"src/data/rows.txt", "src/unrelated.txt", "src/said.txt"})
            bench.box.write(name, "old");
        bench.box.write("src/helpers.py", "def read():\n    return open('data/rows.txt').read()\n");
        dropFile(bench, bench.box.write("src/say.py", R"(import argparse, helpers
parser = argparse.ArgumentParser()
parser.add_argument("--word", required=True)
parser.add_argument("--loud", action="store_true")
args = parser.parse_args()
open("said.txt", "w").write(f"{helpers.read()} {args.word} {args.loud}")
def never():
    import our_private_module
)"));
        QVERIFY(eventually([&] { return bench.canvas().hint().contains("--word"); }));
        CHECK_EQUAL(bench.valueAt({"steps", "say"}), Json::parse(R"({"uses": "command",
            "code": ["src/say.py", "src/data/rows.txt", "src/helpers.py"], "run": ["env", "-C", "src", "python3", "say.py"]})"));
        QVERIFY(bench.get<QWidget>("--word").property("invalid").toBool());
        QVERIFY(bench.find("Add to the requirements"));

        bench.fillIn("run", "env -C src python3 say.py --word 'a b' --loud");
        QCOMPARE(bench.get<QLineEdit>("--word").text(), "a b");
        bench.fillIn("--word", "it's");
        bench.click("Run");
        bench.click("Add src/said.txt as an output");
        CHECK_EQUAL(bench.valueAt({"steps", "say", "outputs", "said"}),
                    {{"type", "file"}, {"path", "src/said.txt"}});
        bench.press("Ctrl+S");
        CHECK_EQUAL(readFile(plainText(bench.box.run()["steps"]["say"]["outputs"]["said"]["path"])),
                    "old it's True");
    }

    void aFailedNodeLeadsToTheUsersOwnLine()
    {
        const Workbench bench(
            "steps: {fit: {uses: command, code: [fit.py, helpers.py], run: [python3, fit.py]}}");
        bench.box.write("fit.py", "import helpers\n");
        bench.box.write("helpers.py", "ages = {}\nages['x']\n");
        bench.click("Run");
        QVERIFY(bench.shows("fit", "Failed"));
        QCOMPARE(bench.graph().node("fit")->status().detail, "KeyError: 'x' (helpers.py, line 2)");
        bench.click(bench.titleOf("fit"));
        bench.get<SourceEditor>("Step code").setFocus();
        bench.type("# ");
        bench.press("Ctrl+R");
        QVERIFY(bench.shows("fit", "Succeeded"));
        CHECK_EQUAL(readFile(bench.box.path("helpers.py")), "ages = {}\n# ages['x']\n");
    }
};

QTEST_MAIN(DroppedScriptsTest)
#include "test_dropped_scripts.moc"
