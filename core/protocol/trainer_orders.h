#pragma once

// How the engine steers a built-in trainer.
namespace trainyard {

// When set to 1, the trainer keeps a history of checkpoints, and not only the newest two.
constexpr auto kKeepHistoryVariable = "TRAINYARD_KEEP_HISTORY";
// When set to 1, the trainer takes no further step, and makes its model from its checkpoint.
constexpr auto kFinishVariable = "TRAINYARD_FINISH";

// Start the names of the series that make train.auto's leaderboard. A member's name follows.
constexpr auto kMemberLossPrefix = "member_loss/";
constexpr auto kMemberWeightPrefix = "member_weight/";

constexpr auto kCheckpointEnding = ".checkpoint";
// Starts the name of the checkpoint that a fork begins with, which was written under other settings.
constexpr auto kParentCheckpointPrefix = "parent-";

} // namespace trainyard
