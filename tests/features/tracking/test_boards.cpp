#include "contract/boards.h"
#include "features/tracking/boards/metric_expression.h"
#include "support/sweeps.h"

#include <random>

using namespace trainyard;

namespace {

// A random expression over the three names, with its value.
std::pair<std::string, double> randomExpression(std::mt19937& random, int depth)
{
    const std::vector<std::pair<std::string, double>> leaves = {
        {"val/loss", 3}, {"\"top-1 acc\"", 0.5}, {"param:train.lr", 8}, {"2.5e-1", 0.25}};
    if (depth == 0)
        return leaves[random() % leaves.size()];
    const auto [left, one] = randomExpression(random, depth - 1);
    const auto [right, other] = randomExpression(random, depth - 1);
    const std::vector<std::pair<std::string, double>> forms = {
        {"(%1+%2)", one + other},
        {"(%1-%2)", one - other},
        {"(%1*%2)", one * other},
        {"(%1 / (1 + abs(%2)))", one / (1 + std::abs(other))},
        {"max(%1, %2)", std::max(one, other)},
        {"(%1 <= %2)", one <= other ? 1 : 0}};
    const auto& [form, value] = forms[random() % forms.size()];
    return {phrase(form, left, right), value};
}

constexpr auto kLayout = R"yaml(panels:
  - {title: "<script>alert(1)</script> %1", values: [val/loss - train/loss]}
  - {kind: scatter, values: ["param:rate", "best:val/loss"]}
  - {kind: parallel, values: [rate, gap, val/loss], wide: true}
  - {kind: note, title: 2025, text: "Größer & <b>better</b>\n<img src=x onerror=alert(2)>"}
)yaml";

} // namespace

class BoardsTest : public QObject {
    Q_OBJECT

private slots:
    void expressionsMeanWhatArithmeticDoes()
    {
        const std::map<std::string, double> known = {
            {"val/loss", 3}, {"top-1 acc", 0.5}, {"param:train.lr", 8}};
        std::mt19937 random(20);
        for (int round = 0; round < 200; ++round) {
            const auto [text, expected] = randomExpression(random, round % 4);
            MetricExpression expression(text + " + 0 * val/loss");
            std::vector<double> values(expression.names().size());
            std::ranges::transform(expression.names(), values.begin(),
                                   [&](const std::string& name) { return known.at(name); });
            QVERIFY2(std::abs(expression.evaluate(values) - expected) <= 1e-9 * (1 + std::abs(expected)),
                     text.c_str());
        }
        QCOMPARE(MetricExpression("log(exp(größe)) ^ 2").evaluate(std::vector{3.0}), 9.0);
    }

    void aWrongExpressionIsRefusedWithItsCause()
    {
        for (const auto& [text, cause] :
             std::vector<std::pair<std::string, std::string>>{{"", "names no metric"},
                                                              {"loss +", "ends too early"},
                                                              {"exp(loss", "bracket is missing"},
                                                              {"eval loss", "double quotes"},
                                                              {"sqtr(loss)", "Did you mean 'sqrt'?"},
                                                              {"loss = 1", "=="},
                                                              {"loss, lr", "a list"},
                                                              {std::string(2000, '('), "1000 bytes"}})
            CHECK_CONTAINS(errorOf([&wrong = text] { const MetricExpression expression(wrong); }), cause);
    }

    void panelsJoinMetricsByStep()
    {
        const Sandbox box;
        const auto client = clientOf(box);
        const Strings runs{runSweep(box, 1, 2), runSweep(box, 3, 5), "deleted"};
        const auto lines = [&](const std::string& value) {
            return client->call(api::drawPanel, {{.runs = runs, .panel = {.values = Strings{value}}}});
        };
        const api::PanelData gap = lines("val/loss - train/loss");
        CHECK_EQUAL(gap.curves.size(), 2);
        CHECK_EQUAL(api::encode(gap.curves[1].curve.x), {4, 9});
        CHECK_EQUAL(api::encode(gap.curves[1].curve.mean), {5, 5});
        CHECK_EQUAL(api::encode(lines("train/loss / rate").curves.at(1).curve.mean),
                    {10, 9, 8, 7, 6, 5, 4, 3, 2, 1});
        CHECK_EQUAL(lines("1 / (train/loss - 1)").curves.at(0).curve.nonFinite.at(0).above, 1);
        CHECK_EQUAL(lines("train/loss/2").missing, Strings{"train/loss/2"});

        // An expression is reduced to the same columns as a stored series.
        for (const int columns : {1, 2, 3, 50}) {
            const api::PanelData zoomed =
                client->call(api::drawPanel, {{.runs = runs,
                                               .panel = {.values = Strings{"train/loss", "train/loss * 1"}},
                                               .columns = columns,
                                               .from = 2.5,
                                               .to = 7.0}});
            CHECK_EQUAL(api::encode(zoomed.curves.at(1).curve), api::encode(zoomed.curves.at(0).curve));
        }
        const api::BoardPanel scatter{.kind = api::PanelKind::Scatter,
                                      .values = Strings{"param:rate", "max:train/loss + gap"}};
        CHECK_EQUAL(client->call(api::drawPanel, {{.runs = runs, .panel = scatter}}).rows,
                    Json::parse("[[1, 12], [3, 35], [null, null]]"));
    }

    void boardsKeepTheirRevisions()
    {
        const Sandbox box;
        const auto client = clientOf(box);
        const auto save = [&](const std::string& layout) {
            return box.json({"boards", "save", "a & b?", box.write("board.yaml", layout)});
        };
        CHECK_EQUAL(save(kLayout).at("revision"), 1);
        CHECK_EQUAL(save("\xEF\xBB\xBF" + replaced(kLayout, "\n", "\r\n")).at("revision"), 1);
        CHECK_EQUAL(save("panels: [{values: [loss]}]").at("revision"), 2);
        CHECK_CONTAINS(save("panels: [{value: [loss]}]").at("error"), "Did you mean 'values'?");
        CHECK_CONTAINS(save("panels: [{values: [a]}, {kind: scatter, values: [a]}]").at("error"),
                       "Panel 2: A scatter");
        CHECK_CONTAINS(save("{version: 2, panels: []}").at("error"), "version 2");
        CHECK_CONTAINS(save("{runs: [0123], panels: []}").at("error"), "no run '0123'");
        CHECK_CONTAINS(errorOf([&] { client->call(api::saveBoard, {"a & b?", 1, {}}); }),
                       "changed elsewhere");

        box.trainyard({"gc"});
        box.trainyard({"engine", "stop"});
        CHECK_EQUAL(save(box.trainyard({"boards", "show", "a & b?", "--revision", "1"}).out)
                        .at("layout")
                        .at("panels")
                        .size(),
                    4);
        CHECK_EQUAL(fieldOfEach(box.json({"boards", "list", "a & b?"}), "revision"), {3, 2, 1});
        box.json({"boards", "delete", "a & b?"});
        CHECK_EQUAL(box.json({"boards", "list"}), Json::array());
    }

    void anExportKeepsUsersTextAsText()
    {
        const Sandbox box;
        runSweep(box, 1, 2);
        box.json({"runs", "rename", runSweep(box, 3, 5), "</svg><u>x"});
        box.json({"boards", "save", "<q>review", box.write("board.yaml", kLayout)});
        for (const auto* file : {"board.html", "board.pdf"})
            CHECK_EQUAL(box.trainyard({"boards", "export", "<q>review", "-o", file}).err, "");
        CHECK_CONTAINS(box.trainyard({"boards", "export", "<q>review", "-o", "board.png"}).err,
                       ".html or .pdf");

        const Json page = box.execute("python3", {"-c", R"py(
import html.parser, json
class Page(html.parser.HTMLParser):
    tags, links, text = set(), [], ""
    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [name for name, _ in attributes if name in ("src", "href", "xlink:href")]
    def handle_data(self, data):
        self.text += data
page = Page()
page.feed(open("board.html", encoding="utf-8").read())
print(json.dumps({"tags": sorted(page.tags), "links": page.links, "text": page.text}))
)py"})
                              .json();
        QVERIFY(contains(page.at("tags"), "svg"));
        for (const auto* tag : {"script", "img", "b", "u", "q"})
            QVERIFY2(!contains(page.at("tags"), tag), tag);
        CHECK_EQUAL(page.at("links"), Json::array());
        for (const auto& text :
             {plainText(page.at("text")), box.execute("pdftotext", {"board.pdf", "-"}).out}) {
            for (const auto* part :
                 {"<q>review", "<script>alert(1)</script> %1", "Größer & <b>better</b>",
                  "<img src=x onerror=alert(2)>", "</svg><u>x", "sweep #1", "best:val/loss"})
                CHECK_CONTAINS(text, part);
        }
    }
};

QTEST_GUILESS_MAIN(BoardsTest)
#include "test_boards.moc"
