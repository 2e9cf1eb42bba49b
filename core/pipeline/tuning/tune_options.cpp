#include "pipeline/tuning/tune_options.h"

#include "contract/training_steps.h"
#include "pipeline/tuning/tuning.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

using enum OptionKind;

Option tuningChoice(const char* name, std::string help, Json fallback, Strings choices)
{
    return {.name = name,
            .kind = Choice,
            .help = std::move(help),
            .fallback = std::move(fallback),
            .choices = std::move(choices)};
}

std::vector<Option> objectiveOptions(const StepType& type)
{
    Option goal =
        tuningChoice("goal", Tr::tr("Whether lower or higher is better."), {}, {"minimise", "maximise"});
    if (type.runner == Runner::Command) {
        goal.required = true;
        return {{"metric",
                 Text,
                 Tr::tr("The name under which the program reports what trials are judged by."),
                 {},
                 true},
                goal,
                tuningChoice("measurement", Tr::tr("Which of a trial's reports is its result."), "last",
                             {"last", "best"})};
    }
    Option metric = tuningChoice("metric", Tr::tr("What the trials are judged by."), "validation_loss",
                                 {"validation_loss"});
    if (type.name != "train.trees" && type.name != "finetune.language")
        metric.choices.emplace_back("validation_accuracy");
    for (const auto* name : {"loss", "roc_auc", "pr_auc", "accuracy", "f1", "mae", "r2"})
        metric.choices.push_back(phrase("cv_%1", name));
    metric.fallback = nullptr;
    metric.help = Tr::tr(
        "What the trials are judged by. When not given, cv_loss with `folds`, and else validation_loss.");
    goal.help = Tr::tr("When not given, it follows from the metric.");
    return {metric, goal};
}

} // namespace

bool canBeTuned(const StepType& type)
{
    return isTraining(type.name) && type.name != "train.auto";
}

std::vector<Option> tuneOptions(const StepType& type)
{
    std::vector<Option> options = objectiveOptions(type);
    options.insert(
        options.end(),
        {tuningChoice("search", Tr::tr("tpe is Bayesian: it learns from the trials so far."), "tpe",
                      {"tpe", "random", "grid"}),
         {"trials", Integer, Tr::tr("When not given, 20, or the whole of a grid."), {}, false, 1, kMaxTrials},
         {"parallel", Integer, Tr::tr("Trials at a time, as far as the queue has room."), 1, false, 1,
          kMaxTrials},
         tuningChoice("stopping", Tr::tr("median stops a trial that is behind most of the finished ones."),
                      "none", {"none", "median"}),
         {"warmup",
          Integer,
          Tr::tr("Reports before a trial may be stopped. When not given, a fifth of the usual number."),
          {},
          false,
          1,
          1e9},
         {"max_failed",
          Integer,
          Tr::tr("With more failed trials, the step fails. When not given, half of them."),
          {},
          false,
          0,
          kMaxTrials},
         {"seed", Integer, Tr::tr("Of the search."), 0, false, 0, 1e15}});
    return options;
}

Strings tunableNames(const StepType& type)
{
    // With another of these, a trial's loss would be that of another problem.
    const Strings problem = {"target", "task", "positive", "revision", "folds", "group", "time"};
    Strings names;
    for (const auto& option : type.options) {
        if (option.kind != Path && !contains(problem, option.name))
            names.push_back(option.name);
    }
    return names;
}

DimensionKind impliedKind(const YamlNode& written, const Option* option)
{
    const YamlNode& values = written.isMap() ? written["values"] : written;
    if (values.isNull())
        return option && (option->kind == Integer || option->kind == Integers) ? DimensionKind::Integer
                                                                               : DimensionKind::Double;
    const bool takesNumbers = !option || option->kind == Integer || option->kind == Number;
    return takesNumbers && std::ranges::all_of(values.items,
                                               [](const YamlNode& item) { return item.toJson().is_number(); })
               ? DimensionKind::Discrete
               : DimensionKind::Categorical;
}

} // namespace trainyard
