#include "pipeline/editing/rereading.h"
#include "pipeline/editing/yaml_update.h"
#include "pipeline/importers/importers.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

namespace {

constexpr auto kText = R"(version: 1
name: café
params:
  rows: 3
  word: "two"
steps:
  # The data.
  load: {uses: table.read, with: {path: a.csv}}
  pick:
    uses: table.sql
    inputs: {t: load.table}
    with:
      query: |
        select *
        from t limit ${{ params.rows }}

  say:
    uses: command
    code: [say.py]
    after: [load]
    outputs: {o: value}
    run:
      - echo
      - "${{ params.word }}"
  each:
    uses: group
    for_each: [1, 2]
    steps:
      inner: {uses: command, run: [echo, "${{ item }}"]}
  last: {uses: command, always: true, run: [echo]}
layout:
  load: [0, 0]
  pick: [224, 0]
frames:
  Note: [0, 0, 100, 100]
)";

Json dumped(const YamlNode& node)
{
    Json all = {static_cast<int>(node.kind),
                node.quoted,
                node.flow,
                node.aliased,
                node.line,
                node.column,
                node.begin,
                node.end,
                node.text};
    for (const auto& item : node.items)
        all.push_back(dumped(item));
    for (const auto& entry : node.entries)
        all.push_back(Json::array({dumped(entry.key), dumped(entry.value), entry.merged}));
    return all;
}

Json dumped(const PipelineReading& reading)
{
    const Pipeline& pipeline = reading.pipeline;
    Json all = {reading.tree ? dumped(*reading.tree) : Json(), pipeline.name, pipeline.params,
                keysOf(pipeline.layout)};
    for (const auto& problem : reading.problems)
        all.push_back({problem.line, problem.column, problem.step, problem.message});
    for (const auto& step : pipeline.steps) {
        all.push_back({step.id, step.place.line, step.place.column, step.with, portNames(step.outputs)});
        for (const auto& link : step.links())
            all.push_back({link.place.line, link.text()});
        for (const auto& word : step.run)
            all.push_back(templateSource(word));
        for (const auto& source : step.code)
            all.push_back(source.place.line);
        for (const auto& source : step.files)
            all.push_back(source.second.place.line);
    }
    return all;
}

} // namespace

class RereadingTest : public QObject {
    Q_OBJECT

private slots:
    void anyEditReadsAsTheWholeTextDoes()
    {
        const Strings pieces = {"",
                                "x",
                                "7",
                                " ",
                                "  ",
                                "\n",
                                "\r\n",
                                "\r",
                                "#",
                                ": ",
                                "- ",
                                "\"",
                                "[",
                                "}",
                                "|",
                                "&a ",
                                "*a",
                                "? ",
                                "\n---\n",
                                "\n...\n",
                                "\t",
                                "\n  # note\n",
                                "  new: {uses: file}\n",
                                "  load: 1\n",
                                "\nlayout:\n",
                                "  <<: {m: 1}\n",
                                "!!str ",
                                "\u2028"};
        std::mt19937 random(1);
        int partly = 0;
        for (int round = 0; round < 6000; ++round) {
            const std::string before = round % 4 == 0 ? replaced(kText, "\n", "\r\n") : kText;
            std::string after = before;
            for (auto edits = 1 + random() % 2; edits > 0; --edits) {
                const std::size_t at = random() % (after.size() + 1);
                const std::size_t start = random() % 3 == 0 ? after.rfind('\n', at) + 1 : at;
                const std::size_t wholeLine = after.find('\n', start) + 1 - start;
                after.replace(start, std::array<std::size_t, 4>{0, 0, 1, wholeLine}.at(random() % 4),
                              pieces[random() % pieces.size()]);
            }
            for (const auto& [from, to] : {std::pair(before, after), {after, before}}) {
                const PipelineReading old = readPipeline({from, "/p/p.yaml"});
                const PipelineSource source{to, "/p/p.yaml"};
                PipelineReading spent = old;
                const auto expected = dumped(readPipeline(source));
                QVERIFY2(dumped(readAfterEdit(source, from, old)) == expected &&
                             dumped(readTakingSteps(source, from, spent)) == expected,
                         after.c_str());
                auto tree = old.tree;
                partly += tree && isWellFormed(old) && updateTree(*tree, from, to) ? 1 : 0;
            }
        }
        QVERIFY2(partly > 2000, toText(partly).c_str());
    }
};

QTEST_GUILESS_MAIN(RereadingTest)
#include "test_rereading.moc"
