#pragma once

#include "client/engine_client.h"

namespace trainyard {

// What the window shows of an evaluation.json. A user's own command may have written it, so any field may be
// empty, and the lists may disagree in length.
struct EvaluationReport {
    struct RocCurve {
        api::Required<std::vector<double>> falsePositiveRate;
        api::Required<std::vector<double>> truePositiveRate;
    };

    struct PrecisionCurve {
        api::Required<std::vector<double>> recall;
        api::Required<std::vector<double>> precision;
    };

    struct ClassCurves {
        api::IfSet<RocCurve> roc;
        api::IfSet<PrecisionCurve> pr;
    };

    struct FoldScore {
        Json mean;
        Json std; // the folds' standard deviation
    };

    struct Folds {
        std::int64_t count = 0;
        std::map<std::string, FoldScore> metrics;
    };

    // A field whose value does not fit is left empty.
    static EvaluationReport read(const Json& file);
    // Blocks. Throws if the evaluation has no such file, or if it is not JSON.
    static EvaluationReport fetch(EngineClient& client, const std::string& digest);

    std::string task;
    std::map<std::string, Json> metrics;
    std::vector<Json> classes;
    std::vector<std::vector<double>> confusion; // by actual class, then by predicted class
    std::map<std::string, ClassCurves> curves;  // by class
    api::IfSet<std::int64_t> rows;
    api::IfSet<std::int64_t> rowsInTraining; // those that the model was also trained on
    api::IfSet<Folds> folds;                 // if the predictions are out of fold
};

} // namespace trainyard
