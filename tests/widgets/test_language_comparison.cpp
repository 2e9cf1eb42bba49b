#include "comparison/comparison_view.h"
#include "features/comparison/comparing.h"

#include <QPlainTextEdit>

using namespace trainyard;

namespace {

// Writes what an evaluation of a language model holds. Each answer has a loss of `total` over `tokens`
// tokens.
constexpr auto kGrades = R"(
import hashlib, json, os, sys
import pyarrow as pa, pyarrow.parquet as pq
table, out, right, total, tokens = sys.argv[1], sys.argv[2], *map(int, sys.argv[3:])
expected = pq.ParquetFile(table).read()['answer'].to_pylist()
rows = range(len(expected))
answers = [f' {text}\n' if row < right else '<b>no idea</b>' for row, text in enumerate(expected)]
grades = {'row': list(rows), 'actual': expected, 'prediction': answers,
          'loss': [(total + row % 2) / tokens for row in rows], 'tokens': [float(tokens) for _ in rows]}
os.mkdir(out)
pq.write_table(pa.table(grades), out + '/predictions.parquet')
digest = hashlib.sha256(open(table, 'rb').read()).hexdigest()
json.dump({'version': 1, 'task': 'language', 'target': 'answer', 'rows': len(rows), 'table': digest,
           'metrics': {'exact_match': right / len(rows)}}, open(out + '/evaluation.json', 'w'))
print('null')
)";

} // namespace

class LanguageComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void answersAreShownSideBySideAndLossesShareTheirTokens()
    {
        const Workbench bench;
        const Sandbox& box = bench.box;
        std::string csv = "question,answer\n";
        for (int row = 0; row < 40; ++row)
            csv += phrase("What follows %1?,It is %2\n", row, row + 1);
        box.write("rows.csv", csv);
        const Json read = box.runText("steps: {load: {uses: table.read, with: {path: rows.csv}}}");
        const std::string table = read.at("steps").at("load").at("outputs").at("table").at("path");
        // The second has the lower loss for each of its own tokens, only because they are shorter.
        for (const Strings& model : {Strings{"first", "30", "4", "4"}, Strings{"second", "20", "6", "12"}}) {
            box.python(kGrades, {table, model[0], model[1], model[2], model[3]});
            box.write("model/weights", model[0]);
            box.json({"models", "register", "helper", "model", "--evaluation", model[0]});
        }

        const Json answer = box.json({"models", "compare", "helper@2", "helper@1"});
        CHECK_EQUAL(answer.at("metric"), "loss");
        CHECK_EQUAL(answer.at("verdict"), "worse");
        CHECK_EQUAL(answer.at("delta"), 0.5);
        CHECK_EQUAL(answer.at("versions")[1].at("metrics").at("exact_match").at("delta"), -0.25);

        EngineLink link(Workspace::locate(box.workspace));
        ComparisonView view(link, &bench.window());
        view.setGeometry(bench.window().rect());
        view.show();
        view.compare({"helper@1", "helper@2"});
        CHECK_CONTAINS(cardText(bench, "Metrics"), "exact_match");
        openComparisonTab(bench, "Mistakes");
        const auto shown = [&](const QString& title) {
            return bench.get<QPlainTextEdit>(title).toPlainText().toStdString();
        };
        CHECK_EQUAL(shown("Prompt"), "question: What follows 20?");
        CHECK_EQUAL(shown("Expected"), "It is 21");
        CHECK_EQUAL(shown("helper@2, loss 1.500"), "<b>no idea</b>");
    }
};

QTEST_MAIN(LanguageComparisonTest)
#include "test_language_comparison.moc"
