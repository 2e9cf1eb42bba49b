#include "features/tracking/event_file.h"
#include "features/tracking/metric_parser.h"
#include "features/tracking/run_filter.h"
#include "pipeline/condition.h"
#include "pipeline/importers/importers.h"
#include "pipeline/requirement.h"
#include "pipeline/triggers/cron.h"
#include "protocol/layer_list.h"
#include "support/sandbox.h"
#include "workers/kfp/kubeflow.h"

#include <random>
#include <set>

using namespace trainyard;

namespace {

// What tends to break a parser.
const Strings kFragments = {"${{",
                            "}}",
                            "[",
                            "]",
                            "{",
                            "}",
                            ": ",
                            "- ",
                            "\n",
                            "\n  ",
                            "\"",
                            "'",
                            "\\",
                            "\t",
                            "\r",
                            "*a",
                            "&a ",
                            "<<: ",
                            "null",
                            "~",
                            "-1",
                            "0",
                            "1e308",
                            "-1e308",
                            "1e-320",
                            ".nan",
                            ".inf",
                            "NaN",
                            "9223372036854775807",
                            "-9223372036854775808",
                            "2147483648",
                            "99999999999999999999",
                            "[]",
                            "{}",
                            "true",
                            "é",
                            "\xFF",
                            std::string(1, '\0'),
                            "%1",
                            "/",
                            "..",
                            ".",
                            ",",
                            "(",
                            ")",
                            "!",
                            "&&",
                            "*/0",
                            "steps.",
                            "params.",
                            "item",
                            "---\n",
                            "[[[[[[[[[[[[[[[["};

std::string mutated(std::string text, const Strings& corpus, std::mt19937& random)
{
    const auto below = [&](std::size_t bound) { return static_cast<std::size_t>(random()) % (bound + 1); };
    for (auto edits = 1 + below(2); edits > 0; --edits) {
        const std::size_t at = below(text.size());
        const std::string& other = corpus[below(corpus.size() - 1)];
        const std::string& fragment = kFragments[below(kFragments.size() - 1)];
        // A whole value, so that the text around it stays well formed and the fault reaches deeper.
        const std::size_t value = std::min(text.find(": ", at), text.size());
        switch (below(7)) {
        case 0:
            text.erase(at, below(12));
            break;
        case 1:
            text.insert(at, fragment);
            break;
        case 2:
            text.replace(at, 1, 1, static_cast<char>(random()));
            break;
        case 3:
            text.insert(at, other.substr(below(other.size()), below(40)));
            break;
        case 4:
            if (const auto line = text.find('\n', at); line != std::string::npos)
                text.erase(line, text.find('\n', line + 1) - line);
            break;
        default:
            text.replace(value, text.find_first_of(",}\n", value) - value, ": " + fragment);
        }
    }
    return text;
}

// A parser may refuse its input with an Error that says why. Anything else is a fault, and so is a crash.
void fuzz(const Strings& corpus, int rounds, const std::function<void(const std::string&)>& parse)
{
    const auto effort = parseInteger(environmentValue("TRAINYARD_FUZZ_EFFORT")).value_or(1);
    std::mt19937 random(static_cast<unsigned>(effort));
    std::map<std::string, std::string> faults;
    for (std::int64_t round = 0; round < rounds * effort; ++round) {
        const std::string input = mutated(corpus[random() % corpus.size()], corpus, random);
        try {
            parse(input);
        } catch (const std::exception& error) {
            if (Error::from(error).code() == ErrorCode::Internal && faults.size() < 20)
                faults.emplace(error.what(), input);
        }
    }
    CHECK_EQUAL(faults, Json::object());
}

Strings pipelinesOfTheProject()
{
    Strings texts;
    for (const auto* folder : {"docs", "resources"}) {
        const std::set<fs::path> files(fs::recursive_directory_iterator(sourceFolder() / folder), {});
        for (const auto& file : files) {
            if (file.extension() == ".yaml")
                texts.push_back(readFile(file));
            const QStringList blocks = file.extension() == ".md"
                                           ? QString::fromStdString(readFile(file)).split("```")
                                           : QStringList();
            for (const auto& block : blocks.filter(QRegularExpression("^yaml\n")))
                texts.push_back((block.startsWith("yaml\n  ") ? "steps:" : "") + block.mid(4).toStdString());
        }
    }
    return texts;
}

// The editor reads at every key, so this must report and never throw.
void readWithoutThrowing(const std::string& text)
{
    if (const std::string thrown = errorOf([&] { readPipeline({text, "/project/pipeline.yaml"}); });
        !thrown.empty())
        throw std::logic_error(thrown);
}

} // namespace

// TRAINYARD_FUZZ_EFFORT multiplies the rounds, and is the seed.
class FuzzingTest : public QObject {
    Q_OBJECT

private slots:
    void pipelines() { fuzz(pipelinesOfTheProject(), 3000, readWithoutThrowing); }

    void compiledKubeflowPipelines()
    {
        const Kubeflow kubeflow;
        Strings texts;
        const std::set<fs::path> files(fs::directory_iterator(kubeflow.compiled("first_sdk")), {});
        std::ranges::transform(files, std::back_inserter(texts),
                               [](const auto& file) { return readFile(file); });
        fuzz(texts, 1000, readWithoutThrowing);
    }

    void conditions()
    {
        fuzz({R"(steps.count.rows > 100 && (params.mode == 'full' || !item["a b"][0]))",
              "1.5e3 <= -2 != true"},
             5000, [](const std::string& text) {
                 withReferences(text, [](TemplatePart&) {});
                 holds(text, [&](const TemplatePart& part) {
                     return part.text.size() % 2 == 0 ? Json(7) : Json("full");
                 });
             });
    }

    void templatesComeBackAsTheyWereRead()
    {
        fuzz({R"(a ${{ params.x }} $${{ b ${{item["k"][1].c}})"}, 5000, [](const std::string& text) {
            const std::string source = templateSource(parseTemplate(text));
            if (templateSource(parseTemplate(source)) != source)
                throw std::logic_error("It changed on the way.");
        });
    }

    void schedules()
    {
        fuzz({"*/15 9-17 1,15 JAN-jun mon-FRI", "0 0 29 2 *", "@daily", "5-55/10 * * * 7"}, 3000,
             [](const std::string& text) {
                 constexpr std::int64_t kFrom = 1'800'000'000;
                 if (Cron(text).firstFrom(kFrom).value_or(kFrom) < kFrom)
                     throw std::logic_error("It went back in time.");
             });
    }

    void shortPhrases()
    {
        fuzz({"roc_auc >= 0.85"}, 2000, [](const std::string& text) { Requirement::parse(text).text(); });
        fuzz({"conv 32 kernel=5 stride=2", "dropout 0.25", "max_pool 2"}, 2000,
             [](const std::string& text) { Layer::parse(text); });
        fuzz({R"(churn tag:baseline loss<0.3 "second try" state=failed)"}, 2000,
             [](const std::string& text) { RunFilter filter(text); });
        fuzz(
            {R"({"step": 10, "loss": NaN, "_time": 1.5, "_progress": 0.5, "a": {"b": -Infinity}, "c": "x"})"},
            5000, [](const std::string& text) { parseMetricLine(text); });
    }

    void eventFiles()
    {
        const Sandbox box;
        box.python("import tensorboardX\n"
                   "with tensorboardX.SummaryWriter('events', purge_step=1) as writer:\n"
                   "    for step in range(4): writer.add_scalar('loss', 1 / (step + 1), step)\n"
                   "    writer.add_text('note', 'words')\n"
                   "print(0)");
        fuzz({readFile(fs::directory_iterator(box.path("events"))->path())}, 2000,
             [&](const std::string& bytes) {
                 EventFile file(box.write("changed", bytes), "", 0);
                 for (std::size_t pieces = 0; file.read(); ++pieces) {
                     if (pieces > bytes.size())
                         throw std::logic_error("It does not come to an end.");
                 }
             });
    }

    void tables()
    {
        const Sandbox box;
        box.execute("/usr/bin/python3",
                    {"-c", "import datetime, openpyxl, zipfile\n"
                           "book = openpyxl.Workbook(); book.active.append(['a', 'b']); "
                           "book.active.append([1.5, datetime.date(2024, 1, 2)])\n"
                           "book.save('book.xlsx'); zipfile.ZipFile('book.xlsx').extractall('book')"});
        box.write(
            "job.json",
            jsonText({{"version", 1},
                      {"uses", "table.read"},
                      {"with", Json::object()},
                      {"threads", 1},
                      {"files", Json::object()},
                      {"inputs", {{"file", {{"path", box.path("data")}, {"digest", ""}, {"label", "data"}}}}},
                      {"outputs", {{"table", box.path("table")}}}}));
        const auto read = [&] {
            const Finished worker = box.execute(siblingProgram("trainyard-table"), {"job.json"});
            if (worker.exitCode != 0 && worker.exitCode != 2)
                throw std::logic_error(worker.out + worker.err);
        };
        box.write("data", readFile(box.path("book.xlsx")));
        QCOMPARE(box.execute(siblingProgram("trainyard-table"), {"job.json"}).exitCode, 0);
        fuzz({"Title\n\nid;name;amount;day\n007;\"a\nb\";1.234,5;31/01/2024\n8;c;n/a;01/02/2024\n",
              "a,b\r\n1e3,true\r\n2,false\r\n"},
             40, [&](const std::string& text) {
                 box.write("data", text);
                 read();
             });
        fuzz({readFile(box.path("book/xl/worksheets/sheet1.xml"))}, 20, [&](const std::string& sheet) {
            box.write("book/xl/worksheets/sheet1.xml", sheet);
            box.execute("sh", {"-c", "cd book && /usr/bin/python3 -m zipfile -c ../data *"});
            read();
        });
    }
};

QTEST_GUILESS_MAIN(FuzzingTest)
#include "test_fuzzing.moc"
