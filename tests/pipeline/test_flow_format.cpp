#include "pipeline/condition.h"
#include "pipeline/importers/importers.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

namespace {

bool evaluate(const std::string& condition)
{
    const Json values =
        Json::parse(R"({"n": 3, "x": 2.5, "word": "it's", "list": [1, 2], "nothing": null, "on-off": true})");
    return holds(condition, [&](const TemplatePart& part) { return values.at(part.text); });
}

std::string problemsOf(const std::string& steps)
{
    Strings summaries;
    for (const auto& problem : readPipeline({"params: {n: 1, word: a}\nsteps:\n  a: {uses: command, run: "
                                             "[x], outputs: {v: value, f: file}}\n" +
                                                 steps,
                                             "/project/pipeline.yaml"})
                                   .problems)
        summaries.push_back(phrase("%1 %2", problem.line, problem.summary()));
    return join(summaries, "\n");
}

// A random condition and its value.
std::pair<std::string, bool> randomCondition(std::mt19937& random, int depth)
{
    const auto kind = depth == 0 ? random() % 2 : random() % 5;
    if (kind < 2) {
        const int number = static_cast<int>(random() % 6);
        return kind == 0 ? std::pair(phrase("params.n<=%1", number), 3 <= number)
                         : std::pair(phrase("%1.0 != params.n", number), number != 3);
    }
    const auto [left, leftHolds] = randomCondition(random, depth - 1);
    const auto [right, rightHolds] = randomCondition(random, depth - 1);
    if (kind == 2)
        return {phrase("!(%1)", left), !leftHolds};
    return kind == 3 ? std::pair(phrase("(%1) && (%2)", left, right), leftHolds && rightHolds)
                     : std::pair(phrase("%1 || %2", left, right), leftHolds || rightHolds);
}

} // namespace

class FlowFormatTest : public QObject {
    Q_OBJECT

private slots:
    void conditionsHold()
    {
        for (const auto* condition :
             {"params.n == 3.0", "int(params.x) == 2", "double('1e1') > params.n", "params.word == 'it''s'",
              R"(params.word > "it")", "len(params.list) == 2 && len('äö') == 2", "params.nothing == null",
              "params.n != null", "string(params.n) == '3'", "params.on-off", "true || params.word > 1",
              "true || false && false", "${{ params.n }} > -1", "${{ params.n > .5 }}", "True",
              "int('9007199254740993') != 9007199254740992"})
            QVERIFY2(evaluate(condition), condition);
    }

    void faultyConditionsSayWhy()
    {
        for (const auto& [condition, cause] :
             std::map<std::string, std::string>{{"params.n", "3 is neither true nor false"},
                                                {"params.word == 1", "cannot be compared"},
                                                {"params.nothing < 1", "cannot be compared"},
                                                {"int(params.word) == 1", "is not a number"},
                                                {"params.n = 3", "Expected =="},
                                                {"params.word == full", "'text' in quotes"},
                                                {"params.word == 'a", "not closed"},
                                                {"(params.n > 1", "ends where ) should follow"},
                                                {"params.n > 1 and true", "&& or ||"},
                                                {std::string(100'000, '('), "nested"}})
            CHECK_CONTAINS(errorOf([&text = condition] { evaluate(text); }), cause);
    }

    void randomConditionsFollowTheirLogic()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 500; ++round) {
            const auto [text, expected] = randomCondition(random, 4);
            QVERIFY2(evaluate(text) == expected, text.c_str());
            // Cut short, it is another condition or an error, and never a crash.
            errorOf([&whole = text, &random] { evaluate(whole.substr(0, random() % whole.size()) + " "); });
        }
    }

    void eachMistakeGivesOneProblem()
    {
        const std::string command = "  b: {uses: command, run: [x], %1}";
        const std::string group =
            "  g:\n    uses: group\n    %1\n    steps:\n      c: {uses: command, run: [x], %2}";
        for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
                 {phrase(command, "if: params.m > 1"), "Unknown pipeline parameter 'm'"},
                 {phrase(command, "if: params.word > 1"), "cannot be compared"},
                 {phrase(command, "if: steps.a.w > 1"), "has no output 'w'"},
                 {phrase(command, "if: steps.a.f > 1"), "takes a value, but a.f is a file"},
                 {phrase(command, "if: item > 1"), "only inside a group that has `for_each`"},
                 {phrase(command, "after: [z]"), "Unknown step 'z'"},
                 {phrase(command, "after: b"), "cycle"},
                 {phrase(command, "for_each: [1]"), "Only a group has it"},
                 {phrase(command, "env: {A: '${{ status.a.colour }}'}"), "has no field 'colour'"},
                 {phrase(command, "code: '${{ steps.a.v }}'"), "known before the run"},
                 {"  b: {uses: one_of, inputs: {x: a.v, y: a.f}}", "of one type"},
                 {"  b: {uses: group}", "has no steps"},
                 {phrase(group, "for_each: 3", ""), "must be a list"},
                 {phrase(group, "", "inputs: {f: a.f}"), "8 g/c"},
                 {phrase(group, "inputs: {f: a.f}", "inputs: {f: inputs.g}"), "The group has no input 'g'"},
                 {phrase(group, "outputs: {f: c.f}", ""), "has no output 'f'"},
                 {phrase(group, "for_each: [{n: 1}]", "env: {A: '${{ item.m }}'}"), "there is no 'm'"},
                 {phrase(group, "inputs: {v: a.v}\n    for_each: ${{ inputs.v }}", ""),
                  "write ${{ steps.a.v }}"},
                 {phrase(group, "outputs: {f: c.f}", "outputs: {f: file}") +
                      "\n  t: {uses: table.split, inputs: {table: g.f}}",
                  "Wrong type"}}) {
            const std::string problems = problemsOf(text);
            CHECK_CONTAINS(problems, expected);
            QVERIFY2(problems.find('\n') == std::string::npos, problems.c_str());
        }
        CHECK_EQUAL(
            problemsOf(
                "  b: {uses: command, run: ['${{ steps.a.v }}'], compute: {workers: '${{ steps.a.v.n }}'}}"),
            "");
    }
};

QTEST_GUILESS_MAIN(FlowFormatTest)
#include "test_flow_format.moc"
