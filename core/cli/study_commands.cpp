#include "cli/grammar.h"
#include "cli/terminal.h"
#include "pipeline/tuning/search_space.h"

namespace trainyard {
namespace {

std::string scoreText(const Json& value)
{
    return value.is_null() ? "-" : roundedText(value);
}

ApiCall studyCall(const Invocation& call)
{
    return {"GET", {"runs", call.arguments.text("RUN"), "study"}, {{"step", call.arguments.text("STEP")}}};
}

Exit listStudies(const Invocation& call)
{
    QueryValues query;
    if (call.arguments.has("--limit"))
        query["limit"] = call.arguments.text("--limit");
    const Json studies = call.client.call({"GET", {"studies"}, query});
    return call.show(studies, [&] {
        std::vector<Strings> rows{{"RUN", "PIPELINE", "STEP", "STATE", "TRIALS", "METRIC", "BEST"}};
        for (const auto& study : studies) {
            const Json& tune = study.at("tune");
            rows.push_back(
                {plainText(study.at("run")).substr(0, 10), study.at("pipeline"), study.at("step"),
                 stateLabel(study.at("state")),
                 phrase("%1/%2", plainText(study.at("ended_trials")), plainText(tune.at("trials"))),
                 tune.at("metric"), scoreText(member(study.at("best"), "value"))});
        }
        return studies.empty() ? "No step has been tuned yet." : alignedRows(rows);
    });
}

std::string trialTable(const Json& study)
{
    const Json& tune = study.at("tune");
    std::vector<Strings> rows{{"TRIAL", "STATE", tune.at("metric")}};
    for (const auto& dimension : tune.at("space"))
        rows[0].push_back(dimension.at("name"));
    rows[0].emplace_back("TIME");
    for (const auto& trial : study.at("trials")) {
        Strings row{plainText(trial.at("number")), stateLabel(trial.at("state")),
                    scoreText(trial.at("value"))};
        for (const auto& dimension : tune.at("space"))
            row.push_back(shortened(plainText(trial.at("values").at(plainText(dimension.at("name")))), 40));
        row.push_back(elapsedText(trial));
        row.push_back(trial.at("number") == member(study.at("best"), "number")
                          ? "best"
                          : shortened(plainText(trial.at("reason")), 80));
        rows.push_back(std::move(row));
    }
    const std::string reason = study.at("reason");
    return phrase("%1 %2%3\n", plainText(study.at("step")), stateLabel(study.at("state")),
                  reason.empty() ? "" : ": " + reason) +
           alignedRows(rows);
}

Exit showStudy(const Invocation& call)
{
    ApiCall request = studyCall(call);
    if (const std::string file = call.arguments.text("--output"); !file.empty()) {
        request.query["format"] = "csv";
        replaceFile(file, call.client.fetch(request));
        return call.show({{"file", file}}, [] { return ""; });
    }
    const Json study = call.client.call(request);
    return call.show(study, [&] { return trialTable(study); });
}

Exit showBest(const Invocation& call)
{
    const Json best = call.client.call(studyCall(call)).at("best");
    if (best.is_null())
        throw Error(ErrorCode::NotFound, "No trial of the study has succeeded.");
    return call.show(best, [&] { return valuesYaml(best.at("values")); });
}

} // namespace

void addStudyCommands(const Grammar& root)
{
    const Grammar studies = root.group("studies", "Look at tuned steps and their trials");
    const auto onStudy = [&](const std::string& name, const std::string& help, const Action& action) {
        return studies.command(name, help, action)
            .takes("RUN", "A run's id, the start of it, or latest")
            .takes("STEP", "The tuned step, if the run has several", Grammar::Need::Optional);
    };
    studies.command("list", "List studies, newest first", listStudies).takes("--limit", "At most this many");
    onStudy("show", "Show a study's trials", showStudy)
        .takes("-o,--output", "Write them as CSV to this file");
    onStudy("best", "Print the best trial's values as YAML", showBest);
}

} // namespace trainyard
