#include "pipeline/training_catalog.h"

#include "base/error.h"
#include "pipeline/catalogs.h"
#include "pipeline/pipeline.h"
#include "protocol/layer_list.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using enum OptionKind;
using Options = std::vector<Option>;

Option optional(const char* name, OptionKind kind, std::string help, double least, double most)
{
    return {name, kind, std::move(help), {}, false, least, most};
}

void finishImages(Step& step, const Complain& complain)
{
    if (step.files.contains("path") == step.inputs.contains("file"))
        complain("path", Tr::tr("Give either a `path` or the input `file`."));
    if (step.with.contains("classes") && !step.files.contains("labels"))
        complain("classes", Tr::tr("`classes` names the codes in `labels`, which is not given."));
    if (member(step.with, "size").size() > 2)
        complain("size", Tr::tr("`size` is one number, or a width and a height."));
}

void finishNetwork(Step& step, const Complain& complain)
{
    checkTraining(step, complain);
    const bool hasModule = step.files.contains("module");
    if (step.with.contains("freeze") && !hasModule)
        complain("freeze", Tr::tr("`freeze` needs a `module`."));
    if (step.with.value("dropout", 0.0) > 0 && (hasModule || step.with.contains("layers")))
        complain("dropout", Tr::tr("`dropout` goes with `hidden`. Put a dropout layer in `layers` instead."));
    // SGD adds the decay to the gradient, where AdamW's default would be far too strong.
    step.with.emplace("weight_decay", member(step.with, "optimiser") == "sgd" ? 0 : 0.01);

    const bool takesImages = step.uses == "train.images";
    if (takesImages && !hasModule) {
        step.with.emplace("layers", Strings{"conv 32", "relu", "max_pool", "conv 64", "relu", "max_pool",
                                            "dense 128", "relu"});
    }
    bool isFlat = !takesImages && !hasModule;
    for (const auto& text : member(step.with, "layers")) {
        try {
            const Layer layer = Layer::parse(plainText(text));
            if (isFlat && layer.needsImages())
                throw badInput(
                    Tr::tr("'%1' works on images, so it belongs in train.images, before any dense or "
                           "global_pool layer.",
                           plainText(text)));
            isFlat = isFlat || layer.kind == Layer::Kind::Dense || layer.kind == Layer::Kind::GlobalPool;
        } catch (const Error& error) {
            complain("layers", error.what());
        }
    }
}

Options columnOptions()
{
    return {{"features", Columns,
             Tr::tr("The columns to learn from. When not given, all but the target, identifiers, free text "
                    "and copies of the target.")},
            {"ignore", Columns, Tr::tr("Columns not to learn from.")},
            {"categorical", Columns, Tr::tr("Columns whose numbers are codes rather than quantities.")},
            {"max_categories", Integer,
             Tr::tr("How many of a column's commonest values get an input of their own."), 100, false, 1}};
}

Options descentOptions(int epochs)
{
    return {epochsOption(epochs),
            {"batch_size", Integer, Tr::tr("Rows in a step, over all workers together."), 64, false, 1},
            {"learning_rate", Number, Tr::tr("The optimiser's step size."), 0.001, false, 0},
            {"weight_decay", Number, Tr::tr("When not given, 0.01 for adamw and 0 for sgd."), {}, false, 0},
            patienceOption()};
}

Options advancedOptions()
{
    return {choiceOption("optimiser", Tr::tr("How gradients change the weights."), {"adamw", "sgd"}),
            {"momentum", Number, Tr::tr("For sgd."), 0.9, false, 0, 0.9999},
            choiceOption("schedule",
                         Tr::tr("Whether and how the learning rate falls to 0 over the training."),
                         {"constant", "linear", "cosine"}),
            optional("warmup_steps", Integer, Tr::tr("Steps in which the learning rate first rises from 0."),
                     0, 1e9),
            {"max_steps", Integer, Tr::tr("Ends after this many steps, even within an epoch."), {}, false, 1},
            {"clip_norm",
             Number,
             Tr::tr("Scales a step's gradients down to this norm if theirs is greater."),
             {},
             false,
             0},
            optional(
                "accumulation", Integer,
                Tr::tr("Splits each worker's part of a batch into this many passes, which need less memory."),
                1, 1e9),
            choiceOption(
                "precision",
                Tr::tr("Of products and convolutions in training. The weights stay 32-bit. On a card that "
                       "is slow at bfloat16, that means float16."),
                {"float32", "bfloat16", "float16"}),
            {"repeatable", Boolean,
             Tr::tr("On a GPU, gives the same model each time, without TF32 and at some cost in speed.")},
            {"probe_batch_size", Boolean,
             Tr::tr("On a GPU, first finds and reports the largest batch that fits."), false},
            {"module", Path, Tr::tr("A TorchScript file to fine-tune. Any `layers` follow it.")},
            {"freeze", Texts, Tr::tr("The module's parameters or submodules that stay as they are.")},
            {"checkpoint_every", Duration, Tr::tr("The time between checkpoints."), 60}};
}

} // namespace

Option choiceOption(const char* name, std::string help, Strings choices)
{
    return {.name = name,
            .kind = Choice,
            .help = std::move(help),
            .fallback = choices.front(),
            .choices = std::move(choices)};
}

void checkTraining(Step& step, const Complain& complain)
{
    for (const auto* option : {"group", "time"}) {
        if (step.with.contains(option) && !step.with.contains("folds") && step.uses != "train.auto")
            complain(option,
                     Tr::tr("`%1` says how to make the folds of a cross-validation, so it needs `folds`.",
                            option));
    }
    if (!member(step.with, "group").empty() && step.with.contains("time"))
        complain("time", Tr::tr("Make the folds by `group` or by `time`, not both."));
    if (step.with.contains("patience") && !step.inputs.contains("validation"))
        complain("patience", Tr::tr("`patience` needs the input `validation`."));
}

Options targetOptions()
{
    return {{.name = "task",
             .kind = Choice,
             .help = Tr::tr("When not given: classification for text, booleans, two values or up to 20 "
                            "recurring whole numbers, else regression."),
             .choices = {"binary", "multiclass", "regression"}},
            {"positive", Text,
             Tr::tr("The positive one of two classes. When not given, a word such as yes, true or 1, or else "
                    "the rarer one.")},
            {"ignore_case", Boolean,
             Tr::tr("Whether labels such as yes and YES are one class, which is named as it first appears.")},
            {"balance_classes", Boolean,
             Tr::tr("Whether each class weighs the same in the loss, however rare it is.")},
            optional("class_weights", NumberByClass,
                     Tr::tr("How much a row of a class counts, as in {yes: 3}. Others count 1."), 0, 1e9)};
}

StepType trainingStep(const char* name, std::string summary, std::initializer_list<Options> optionGroups)
{
    StepType type{.name = name,
                  .group = Tr::tr("Training"),
                  .summary = std::move(summary),
                  .keywords = {"cross-validation", "cross validate", "k-fold", "fit"},
                  .runner = Runner::ModelWorker,
                  .inputs = {{"train", PortType::Table}, {"validation", PortType::Table, true}},
                  .outputs = {{"model", PortType::Model}},
                  .distributed = true,
                  .finish = finishNetwork};
    for (const auto& options : optionGroups)
        type.options.insert(type.options.end(), options.begin(), options.end());
    type.options.insert(
        type.options.end(),
        {optional("folds", Integer,
                  Tr::tr("Cross-validates in so many folds first, which adds the output `evaluation`."), 2,
                  100),
         {"group", Columns,
          Tr::tr("Rows that agree in these columns stay in one fold. By default a column such as customer_id "
                 "whose "
                 "values repeat; [] for none.")},
         {"time", Column,
          Tr::tr("Each fold is a period of this column, and is predicted from the rows before it.")}});
    type.options.push_back({"seed", Integer, Tr::tr("The same seed gives the same model."), 0, false, 0});
    return type;
}

Option epochsOption(int fallback)
{
    return {"epochs",
            Integer,
            Tr::tr("Passes over the training rows. With validation rows, the best epoch's weights are kept."),
            fallback,
            false,
            1,
            1e7};
}

Option patienceOption()
{
    return optional("patience", Integer,
                    Tr::tr("Stops after this many epochs without a better validation loss."), 1, 1e7);
}

StepType readImagesStep()
{
    return {.name = "images.read",
            .group = Tr::tr("Tables"),
            .summary =
                Tr::tr("Reads a folder for each class, or IDX files, into a table of file, label and image."),
            .runner = Runner::ModelWorker,
            .inputs = {{"file", PortType::File, true}},
            .outputs = {{"table", PortType::Table}},
            .options =
                {{"path", Path,
                  Tr::tr("The folder, or the IDX file of images, unless the input `file` is connected.")},
                 {"labels", Path, Tr::tr("IDX: the file of labels.")},
                 {"classes", Texts, Tr::tr("IDX: names for the labels 0, 1 and so on.")},
                 optional("size", Integers,
                          Tr::tr("Stretches every image to this side, or this width and height."), 1, 4096),
                 {"colour", Boolean,
                  Tr::tr("False makes the images grey. When not given, colour if any file is.")},
                 optional("bits", Integer,
                          Tr::tr("How many bits of 16-bit PNG files are in use. Found from the brightest "
                                 "pixel when not given."),
                          1, 16),
                 {"pixels", Boolean,
                  Tr::tr("Whether the table holds decoded pixels rather than naming the files. When not "
                         "given, it does if that takes little room, or if your own code takes the table.")}},
            .finish = finishImages};
}

StepType networkStep()
{
    StepType type = trainingStep(
        "train.network", Tr::tr("Trains a neural network on a table, for classification or regression."),
        {{{"target", Column, Tr::tr("The column to predict."), {}, true},
          {"hidden", Integers, Tr::tr("The width of each hidden layer."), {64, 32}, false, 1, 1e6},
          {"dropout", Number, Tr::tr("The share of hidden units dropped in each step."), 0.0, false, 0,
           0.99}},
         descentOptions(30),
         targetOptions(),
         columnOptions(),
         {Option{"layers", Texts,
                 Tr::tr("In place of `hidden`: layers such as dense 64, batch_norm, relu and dropout 0.1.")}},
         advancedOptions()});
    type.version = 2;
    type.common = {"target", "hidden", "epochs", "learning_rate", "ignore", "folds"};
    return type;
}

StepType imageNetworkStep()
{
    StepType type = trainingStep(
        "train.images", Tr::tr("Trains convolutional or residual layers on images, or fine-tunes a module."),
        {{{"target", Column, Tr::tr("The column to predict."), "label"},
          {"image", Column, Tr::tr("The column with the images."), "image"},
          {"layers", Texts,
           Tr::tr(
               "Layers such as conv 32, residual 64 stride=2, batch_norm, relu, max_pool, dropout 0.25 and "
               "dense 128. When not given, two convolutions and a dense layer.")},
          {"flip", Boolean, Tr::tr("Whether training mirrors half of the images, left to right."), false},
          optional("shift", Integer, Tr::tr("Training moves each image by up to this many pixels each way."),
                   0, 4096)},
         descentOptions(10),
         targetOptions(),
         advancedOptions()});
    type.common = {"target", "layers", "flip", "epochs", "learning_rate", "folds"};
    return type;
}

StepType treesStep()
{
    StepType type = trainingStep(
        "train.trees",
        Tr::tr("Trains boosted trees on a table with XGBoost, for classification or regression."),
        {{{"target", Column, Tr::tr("The column to predict."), {}, true},
          {"rounds", Integer,
           Tr::tr("Rounds of boosting. With validation rows, those up to the best are kept."), 300, false, 1,
           1e6},
          {"max_depth", Integer, Tr::tr("Of a tree."), 6, false, 1, 30},
          {"learning_rate", Number, Tr::tr("What each tree's correction is multiplied by."), 0.1, false, 0,
           1},
          optional("patience", Integer,
                   Tr::tr("Stops after this many rounds without a better validation loss."), 1, 1e6),
          {"row_share", Number, Tr::tr("The share of the rows that each tree sees."), 1.0, false, 0.01, 1},
          {"column_share", Number, Tr::tr("The share of the inputs that each tree sees."), 1.0, false, 0.01,
           1},
          {"min_child_weight", Number, Tr::tr("The least sum of second derivatives in a leaf."), 1.0, false,
           0},
          {"l2", Number, Tr::tr("The penalty on the squares of the leaves' values."), 1.0, false, 0}},
         targetOptions(),
         columnOptions()});
    type.distributed = false;
    type.finish = checkTraining;
    type.common = {"target", "rounds", "max_depth", "learning_rate", "ignore", "folds"};
    return type;
}

StepType autoStep()
{
    Options target = targetOptions();
    std::erase_if(target, [](const Option& option) {
        return option.name == "balance_classes" || option.name == "class_weights";
    });
    Options columns = columnOptions();
    columns.back().fallback = 1000;
    columns.back().help = Tr::tr("How many of a column's commonest values are told apart.");
    StepType type =
        trainingStep("train.auto",
                     Tr::tr("Finds the best model for a table in the time given: an ensemble of boosted "
                            "trees and networks, cross-validated."),
                     {{{"target", Column, Tr::tr("The column to predict."), {}, true},
                       {"time_limit", Duration, Tr::tr("How long it may take, such as 45s or 10m."), 60}},
                      target,
                      columns});
    std::ranges::find(type.options, "folds", &Option::name)->help =
        Tr::tr("How many folds each member is trained on. When not given, as many as the time allows.");
    type.options.back().help =
        Tr::tr("Of the folds and the members. The model also depends on how far they get in the time.");
    type.keywords.insert(type.keywords.end(), {"automl", "best", "leaderboard"});
    type.inputs.pop_back();
    type.outputs.push_back({"evaluation", PortType::Evaluation});
    type.distributed = false;
    type.usesGpu = true;
    type.finish = checkTraining;
    type.common = {"target", "time_limit", "ignore", "folds"};
    return type;
}

} // namespace trainyard
