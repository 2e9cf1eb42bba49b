#pragma once

#include "model_format/endpoint_contract.h"

// Converts between the Open Inference Protocol's tensors and the instances and predictions that the rest of
// the endpoint uses.
namespace trainyard {

// The rows of a request: one tensor for each field, or a lone tensor with a row's values in order. `binary`
// is what follows the JSON.
Json instancesOfTensors(const Json& request, std::string_view binary, bool images);
// The tensors `prediction` and `probabilities`, or those of them that the request asks for.
Json tensorsOfPredictions(const Json& request, const Json& predictions, const Strings& classes);
// Returns the `inputs` and `outputs` of the model's metadata.
Json tensorMetadata(const Contract& contract);

} // namespace trainyard
