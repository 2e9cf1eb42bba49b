#include "base/clock.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "contract/studies.h"
#include "pipeline/tuning/search_space.h"

namespace trainyard {

struct ExportedTrials {
    std::string file;
};

namespace {

std::string scoreText(std::optional<double> value)
{
    return value ? roundedText(*value) : "-";
}

api::GetStudy chosenStudy(const Invocation& call)
{
    return {call.arguments.text("RUN"), call.arguments.text("STEP")};
}

Exit listStudies(const Invocation& call)
{
    const auto studies = call.client.call(api::listStudies, {call.arguments.whole("--limit")});
    return call.show(studies, [&] {
        std::vector<Strings> rows{{"RUN", "PIPELINE", "STEP", "STATE", "TRIALS", "METRIC", "BEST"}};
        for (const auto& study : studies)
            rows.push_back({study.run.substr(0, 10), study.pipeline, study.step, stateLabel(study.state),
                            phrase("%1/%2", study.endedTrials, study.tune.trials), study.tune.metric,
                            scoreText(study.best ? std::optional(study.best->value) : std::nullopt)});
        return studies.empty() ? "No step has been tuned yet." : alignedRows(rows);
    });
}

std::string trialTable(const api::Study& study)
{
    const api::StudySummary& summary = study.summary;
    std::vector<Strings> rows{{"TRIAL", "STATE", summary.tune.metric}};
    for (const auto& dimension : summary.tune.space)
        rows[0].push_back(dimension.name);
    rows[0].emplace_back("TIME");
    for (const auto& trial : study.trials) {
        Strings row{toText(trial.number), stateLabel(api::trialStateName(trial.state)),
                    scoreText(trial.value)};
        for (const auto& dimension : summary.tune.space)
            row.push_back(shortened(plainText(trial.values.at(dimension.name)), 40));
        row.push_back(elapsedText(trial.elapsedSeconds(now())));
        row.push_back(summary.best && summary.best->number == trial.number ? "best"
                                                                           : shortened(trial.reason, 80));
        rows.push_back(std::move(row));
    }
    return phrase("%1 %2%3\n", summary.step, stateLabel(summary.state),
                  summary.reason.empty() ? "" : ": " + summary.reason) +
           alignedRows(rows);
}

Exit showStudy(const Invocation& call)
{
    if (const std::string file = call.arguments.text("--output"); !file.empty()) {
        replaceFile(file, call.client.fetch(callOf(api::getStudyCsv, chosenStudy(call))));
        return call.show(ExportedTrials{file}, [] { return ""; });
    }
    const api::Study study = call.client.call(api::getStudy, chosenStudy(call));
    return call.show(study, [&] { return trialTable(study); });
}

Exit showBest(const Invocation& call)
{
    const auto best = call.client.call(api::getStudy, chosenStudy(call)).summary.best;
    if (!best)
        throw Error(ErrorCode::NotFound, "No trial of the study has succeeded.");
    return call.show(*best, [&] { return valuesYaml(best->values); });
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
