#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct StoreLabelledTable {
    std::string name;  // of the file, for messages
    std::string model; // a version, to read the file as that version needs it
    Texts readOptions; // the parameters of table.read
    Upload body;
};

struct LabelledTable {
    std::string table; // its digest
};

// The digests of stored tables. One of the two is enough.
struct EvaluationSources {
    IfSet<std::string> table;
    IfSet<std::string> predictions;
    std::map<std::string, Json> with; // the parameters of predictions.evaluate
};

struct AttachEvaluation {
    std::string model;
    EvaluationSources body;
};

struct AttachedEvaluation {
    std::string model;
    std::string evaluation; // its digest
    std::size_t rows = 0;
    Metrics metrics;
    std::optional<std::string> positive; // of two classes
    Strings warnings;
};

inline constexpr Route<StoreLabelledTable, LabelledTable> storeLabelledTable{
    Method::Post, "/comparisons/tables", Role::Runner, "Stores a file as a table to compare or evaluate on"};
inline constexpr Route<AttachEvaluation, AttachedEvaluation> attachEvaluation{
    Method::Post, "/models/:model/evaluations", Role::Runner, "Evaluates a version, and attaches the result"};

} // namespace trainyard::api
