#include "pipeline/catalogs.h"

#include "pipeline/training_catalog.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using enum OptionKind;
using Options = std::vector<Option>;

Option modelOption(const char* fallback)
{
    return {"model", Text, Tr::tr("The model to start from: its name on Hugging Face, or a folder."),
            fallback};
}

Option maxLengthOption(int fallback)
{
    return {"max_length", Integer, Tr::tr("Longer rows are cut at this many tokens."), fallback, false, 8};
}

Options recipeOptions(int epochs, int batchSize)
{
    return {
        epochsOption(epochs),
        {"batch_size", Integer, Tr::tr("Rows in a step, over all workers together."), batchSize, false, 1},
        {"learning_rate", Number, Tr::tr("When not given, it follows from the model."), {}, false, 0},
        patienceOption()};
}

Options advancedRecipeOptions()
{
    return {
        {"revision", Text, Tr::tr("The model's branch, tag or commit on Hugging Face. Default: main.")},
        {"weight_decay", Number, Tr::tr("AdamW's, for all weights but biases and norms."), 0.01, false, 0},
        choiceOption("schedule", Tr::tr("Whether and how the learning rate falls to 0 over the training."),
                     {"linear", "cosine", "constant"}),
        {"warmup_steps",
         Integer,
         Tr::tr("Steps in which the learning rate first rises from 0. When not given, a sixteenth of all."),
         {},
         false,
         0},
        {"max_steps", Integer, Tr::tr("Ends after this many steps, even within an epoch."), {}, false, 1},
        {"clip_norm", Number, Tr::tr("Scales a step's gradients down to this norm if theirs is greater."),
         1.0, false, 0},
        choiceOption("precision", Tr::tr("auto is bfloat16 on the GPUs that are fast at it, else float32."),
                     {"auto", "float32", "bfloat16"}),
        choiceOption("sharding",
                     Tr::tr("Whether several workers each hold only a part of the model (FSDP). With auto, "
                            "they do if the whole would not fit."),
                     {"auto", "always", "never"}),
        {"checkpoint_every", Duration, Tr::tr("The time between checkpoints."), 300}};
}

StepType recipeStep(const char* name, std::string summary, std::initializer_list<Options> optionGroups)
{
    StepType type = trainingStep(name, std::move(summary), optionGroups);
    type.finish = checkTraining;
    type.common = {"model", "target", "text", "prompt", "method", "epochs", "folds"};
    return type;
}

} // namespace

std::vector<StepType> recipeSteps()
{
    return {
        recipeStep(
            "finetune.text",
            Tr::tr("Fine-tunes a pretrained model to predict a class or a number from text."),
            {{modelOption("sentence-transformers/all-MiniLM-L6-v2"),
              {"text", Columns,
               Tr::tr("The column or columns to read. When not given, the one with the longest text.")},
              {"target", Column, Tr::tr("The column to predict."), {}, true}},
             recipeOptions(3, 16),
             targetOptions(),
             {maxLengthOption(512)},
             advancedRecipeOptions()}),
        recipeStep(
            "finetune.images",
            Tr::tr("Fine-tunes a pretrained model to predict a class or a number from images."),
            {{modelOption("timm/resnet18.a1_in1k"),
              {"target", Column, Tr::tr("The column to predict."), "label"},
              {"image", Column, Tr::tr("The column with the images."), "image"},
              {"size",
               Integer,
               Tr::tr(
                   "The side to which images are stretched for the model. When not given, the model's own."),
               {},
               false,
               8,
               4096},
              {"flip", Boolean, Tr::tr("Whether training mirrors half of the images, left to right."),
               false}},
             recipeOptions(5, 32),
             targetOptions(),
             advancedRecipeOptions()}),
        recipeStep(
            "finetune.language", Tr::tr("Fine-tunes a language model on prompts with answers, or on chats."),
            {{modelOption("HuggingFaceTB/SmolLM2-135M-Instruct"),
              {"target", Column,
               Tr::tr(
                   "The column with the answers, or with whole chats. When not given, one with a name such "
                   "as messages, response or answer.")},
              {"prompt", Columns,
               Tr::tr(
                   "The columns that make the prompt. When not given, those with names such as instruction "
                   "and input, or else the one with the longest text.")},
              choiceOption("method", Tr::tr("lora learns a small adapter, and full changes all weights."),
                           {"lora", "full"}),
              {"lora_rank", Integer, Tr::tr("A higher rank makes a larger adapter, which can learn more."),
               16, false, 1, 1024}},
             recipeOptions(3, 8),
             {maxLengthOption(2048)},
             advancedRecipeOptions()})};
}

} // namespace trainyard
