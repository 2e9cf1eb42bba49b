#pragma once

#include <string_view>

// What can be done with a step, going by its type.
namespace trainyard {

// Fine-tunes a pretrained model, in Python.
inline bool isRecipe(std::string_view uses)
{
    return uses.starts_with("finetune.");
}

inline bool isBuiltInTrainer(std::string_view uses)
{
    return uses.starts_with("train.") || isRecipe(uses);
}

// A built-in trainer that resumes from checkpoints.
inline bool trainsNetwork(std::string_view uses)
{
    return uses == "train.network" || uses == "train.images" || isRecipe(uses);
}

inline bool mayHaveCheckpoints(std::string_view uses)
{
    return uses == "command" || trainsNetwork(uses);
}

inline bool isTraining(std::string_view uses)
{
    return uses == "command" || isBuiltInTrainer(uses);
}

} // namespace trainyard
