#include "contract/model_reference.h"
#include "pipeline/catalogs.h"
#include "pipeline/names.h"
#include "pipeline/pipeline.h"
#include "pipeline/requirement.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using enum OptionKind;

void checkRival(Step& step, const Complain& complain)
{
    if (step.with.contains("slice_margin") && member(step.with, "slices").empty())
        complain("slice_margin", Tr::tr("`slice_margin` needs `slices`, the columns to slice by."));
    if (step.with.at("beat") == kBaseRival)
        return;
    step.alwaysRuns = true;
    const Strings parts = split(plainReference(plainText(step.with.at("beat"))), '@');
    if (parts.size() != 2)
        complain("beat", Tr::tr("Name a model and one of its aliases, as in churn@champion."));
    else if (const auto fault = identifierFault(parts[0]) ? identifierFault(parts[0]) : aliasFault(parts[1]))
        complain("beat", *fault);
}

// The options of a comparison have no defaults here, which keeps them out of other gates' cache keys.
void finishGate(Step& step, const Complain& complain)
{
    if (step.with.contains("beat")) {
        checkRival(step, complain);
    } else if (member(step.with, "require").empty()) {
        complain("require",
                 Tr::tr("A gate needs at least one requirement in `require`, or an alias to `beat`."));
    } else {
        for (const auto& [option, value] : step.with.items()) {
            if (option != "require" && option != "keep_trained")
                complain(option, Tr::tr("`%1` is for a gate that has an alias to `beat`.", option));
        }
    }
    for (const auto& text : member(step.with, "require")) {
        try {
            Requirement::parse(plainText(text));
        } catch (const Error& error) {
            complain("require", error.what());
        }
    }
}

StepType evaluateStep()
{
    return {
        .name = "model.evaluate",
        .group = Tr::tr("Models"),
        .summary = Tr::tr(
            "Scores a model on a table: metrics, curves, the confusion matrix and each row's prediction."),
        .runner = Runner::ModelWorker,
        .inputs = {{"model", PortType::Model}, {"table", PortType::Table}},
        .outputs = {{"evaluation", PortType::Evaluation}},
        .options =
            {{"target", Column,
              Tr::tr("The column with the true values, for a model that does not name it. By default the one "
                     "column that fits.")},
             {"positive", Text, Tr::tr("Of two classes, the positive one. By default as in training.")}},
        .usesGpu = true,
        .version = 2};
}

StepType evaluatePredictionsStep()
{
    return {
        .name = "predictions.evaluate",
        .group = Tr::tr("Models"),
        .summary =
            Tr::tr("Evaluates a table of predictions from any framework, as model.evaluate does a model."),
        .runner = Runner::ModelWorker,
        .inputs = {{"predictions", PortType::Table},
                   {"table", PortType::Table, true},
                   {"model", PortType::Model, true}},
        .outputs = {{"evaluation", PortType::Evaluation}},
        .options =
            {{"label", Column,
              Tr::tr("The true values, in either table. By default actual, label, y_true or target.")},
             {"prediction", Column,
              Tr::tr("The predicted class or value. By default prediction, predicted or y_pred.")},
             {"probability", Column,
              Tr::tr(
                  "The positive class's probability. By default probability, or a column probability_CLASS "
                  "for each class.")},
             {"positive", Text,
              Tr::tr(
                  "Of two classes, the positive one. By default a word such as yes, true or 1, or else the "
                  "rarer one.")},
             {.name = "task",
              .kind = Choice,
              .help = Tr::tr("Found from the columns when not given."),
              .choices = {"binary", "multiclass", "regression"}}},
        .version = 2};
}

StepType gateStep()
{
    return {
        .name = "model.gate",
        .group = Tr::tr("Models"),
        .summary = Tr::tr("Passes an evaluation on if it meets every requirement and beats an alias, and "
                          "rejects the run if not."),
        .inputs = {{"evaluation", PortType::Evaluation},
                   {"model", PortType::Model, true},
                   {"table", PortType::Table, true}},
        .outputs = {{"evaluation", PortType::Evaluation}},
        .options =
            {{"require", Texts,
              Tr::tr("Requirements such as roc_auc >= 0.85. A metric that is not finite meets none.")},
             {"beat", Text,
              Tr::tr("An alias such as churn@champion, which the model must be better than by more "
                     "than chance. Such a gate always runs. For a fine-tuned language model, also base.")},
             {.name = "metric",
              .kind = Choice,
              .help = Tr::tr("What to beat it on. By default roc_auc for two classes, accuracy for "
                             "more, rmse for a quantity, and loss for a language model."),
              .choices = comparedMetrics()},
             {"level",
              Number,
              Tr::tr("The confidence of the interval; 0.95 when not given."),
              {},
              false,
              0.5,
              0.999},
             {"margin",
              Number,
              Tr::tr("With this, it is enough to be no worse by more than so much."),
              {},
              false,
              0},
             {"group", Columns,
              Tr::tr("Rows that agree in these columns are resampled together. By default, those that "
                     "the split kept together.")},
             {"slices", Columns,
              Tr::tr("Refuses a model that is clearly worse on any slice of these columns.")},
             {"slice_margin",
              Number,
              Tr::tr("How much worse a slice may be. By default `margin`, or 0."),
              {},
              false,
              0},
             {"keep_trained", Boolean,
              Tr::tr("Also count the rows that a model was trained on, where the same rows recur in "
                     "real use.")}},
        .version = 2,
        .finish = finishGate,
        .common = {"require", "beat"}};
}

StepType predictStep()
{
    return {
        .name = "model.predict",
        .group = Tr::tr("Models"),
        .summary = Tr::tr("Scores a table of any size with a model."),
        .runner = Runner::ModelWorker,
        .inputs = {{"model", PortType::Model}, {"table", PortType::Table}},
        .outputs = {{"predictions", PortType::Table}},
        .options =
            {{"keep", OptionKind::Columns,
              Tr::tr("Columns to copy beside the predictions, such as an identifier.")},
             {"keep_all", OptionKind::Boolean, Tr::tr("Copy all columns."), false},
             {"threshold",
              Number,
              Tr::tr("Of two classes, the positive one is predicted where its probability is above this."),
              {},
              false,
              0,
              1}},
        .usesGpu = true};
}

} // namespace

Strings comparedMetrics()
{
    return {"roc_auc", "pr_auc", "log_loss", "accuracy", "f1",   "precision",
            "recall",  "rmse",   "mae",      "r2",       "loss", "exact_match"};
}

std::vector<StepType> modelSteps()
{
    return {evaluateStep(), evaluatePredictionsStep(), gateStep(), predictStep()};
}

} // namespace trainyard
