#pragma once

#include "protocol/worker_job.h"

// The jobs of trainyard-model that train. pipeline/ declares the ports and parameters of those that are step
// types.
namespace trainyard {

// Runs both train.network and train.images, in whichever role this process has.
void trainNetwork(const WorkerJob& job);
void trainTrees(const WorkerJob& job);
// Prepares the rows of a finetune step, and then becomes its Python recipe.
void fineTune(const WorkerJob& job);

// Stores in the job's finished model how the columns of its training table were derived.
void addDerivations(const WorkerJob& job);

// Writes to the output `json` the rows of the input `train` that were in the batch of the option `step`.
// Takes the data order from the input `model`, or else from the training step's own options.
void findBatchRows(const WorkerJob& job);
// Computes on each rank's device, and sums tensors of the sizes in the option `sums`. It throws if a result
// is wrong. Rank 0 writes how fast the sums were to the output `json`, if there is one.
void checkCompute(const WorkerJob& job);

} // namespace trainyard
